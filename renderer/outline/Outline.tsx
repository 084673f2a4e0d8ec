import { type KeyboardEvent, useEffect, useMemo, useRef, useState } from 'react'
import { type OutlineEntry, outlineOf } from '#shared/blocks/outline'
import { lastPassing } from '#shared/plan/sorted'
import { visible } from '#shared/review/text/visible'
import { tell } from '../ui/toasts'
import { usePlan, usePlanStore } from '../workspace/plan/shown'
import { goTo, reading } from './reading'
import './outline.css'

const leastEntries = 4
const mostTicks = 36

function Entries({ entries, current, asked }: { entries: OutlineEntry[]; current: number; asked: boolean }) {
  const store = usePlanStore()
  const list = useRef<HTMLOListElement>(null)
  useEffect(() => {
    const entry = list.current?.querySelector<HTMLElement>('[aria-current=true]')
    entry?.scrollIntoView({ block: 'nearest' })
    if (asked) entry?.focus()
  }, [asked, current])

  function onKeyDown(event: KeyboardEvent) {
    const item = document.activeElement?.parentElement
    const targets: Record<string, Element | null | undefined> = {
      ArrowDown: item?.nextElementSibling,
      ArrowUp: item?.previousElementSibling,
      Home: list.current?.firstElementChild,
      End: list.current?.lastElementChild,
    }
    if (event.key === 'Escape') store.getState().editor.current?.focus()
    else if (event.key in targets) targets[event.key]?.querySelector('button')?.focus()
    else return
    event.preventDefault()
    event.stopPropagation()
  }
  return (
    <ol
      ref={list}
      onKeyDown={onKeyDown}
      onBlur={({ currentTarget, relatedTarget }) =>
        currentTarget.contains(relatedTarget) || reading.of(store).setState({ asked: false })
      }
    >
      {entries.map(({ title, depth, at }, index) => (
        <li key={at} data-depth={depth}>
          <button
            type="button"
            dir="auto"
            tabIndex={index === current ? 0 : -1}
            aria-current={index === current}
            onClick={() => goTo(store, at)}
          >
            {visible(title) || 'Untitled'}
          </button>
        </li>
      ))}
    </ol>
  )
}

/** A tick for each heading at the edge of the text. The titles come when the pointer or the keyboard does. */
export function Outline() {
  const plan = usePlan((state) => state.plan)
  const entries = useMemo(() => outlineOf(plan), [plan])
  const current = reading.useValue(({ at }) =>
    Math.max(
      0,
      lastPassing(entries, (entry) => entry.at <= at),
    ),
  )
  const asked = reading.useValue((state) => !!state.asked)
  const [pointed, setPointed] = useState(false)
  useEffect(() => {
    if (!asked || entries.length > 0) return
    tell('This plan has no headings.')
    reading.set({ asked: false })
  }, [asked, entries])
  if (entries.length < (asked ? 1 : leastEntries)) return null
  // The ticks turn a page at a time, so that they stand still while the text scrolls.
  const first = Math.max(0, Math.min(current - (current % mostTicks), entries.length - mostTicks))
  return (
    <nav
      className="plan-outline"
      aria-label="Outline"
      onPointerEnter={() => setPointed(true)}
      onPointerLeave={() => setPointed(false)}
    >
      <button
        type="button"
        className="ticks"
        aria-label="Headings and tasks"
        aria-expanded={asked || pointed}
        onClick={() => reading.set({ asked: true })}
      >
        {entries.slice(first, first + mostTicks).map(({ depth }, index) => (
          <span key={index} data-depth={depth} data-current={first + index === current} />
        ))}
      </button>
      {(asked || pointed) && <Entries {...{ entries, current, asked }} />}
    </nav>
  )
}
