import { useEffect, useId, useState, type KeyboardEvent, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { Key } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { TextField } from '../ui/TextField'
import { closeDialog } from '../workspace/store'
import './picker.css'

export interface Pick {
  key: string
  /** Neighbours with the same group share a heading. */
  group: string
  content: ReactNode
  run(): unknown
}

interface PickerProps {
  title: string
  placeholder: string
  query: string
  onQuery(query: string): void
  picks: Pick[]
  /** The picks are still those of an earlier query, so Enter waits for the new ones. */
  stale?: boolean
  /** Says how many there are, or why there are none. */
  summary: string
  wide?: boolean
}

/**
 * The dialog gives the keyboard back first, in a microtask, so that an action finds it where it was, or takes it.
 * Waiting any longer would let a key that is meant for the action's dialog reach the plan.
 */
const choose = (pick: Pick) =>
  queueMicrotask(() => {
    flushSync(closeDialog)
    queueMicrotask(() => void pick.run())
  })

function inGroups(picks: Pick[]) {
  const groups: { name: string; rows: { pick: Pick; index: number }[] }[] = []
  for (const [index, pick] of picks.entries()) {
    if (groups.at(-1)?.name !== pick.group) groups.push({ name: pick.group, rows: [] })
    groups.at(-1)?.rows.push({ pick, index })
  }
  return groups
}

/** A field over a list of matches. The keyboard stays in the field. */
export function Picker({ title, placeholder, query, onQuery, picks, stale, summary, wide }: PickerProps) {
  const id = useId()
  const [cursor, setCursor] = useState(0)
  const [entered, setEntered] = useState(false)
  const at = Math.min(cursor, picks.length - 1)
  const active = picks[at]
  useEffect(() => {
    document.getElementById(`${id}${at}`)?.scrollIntoView({ block: 'nearest' })
  }, [id, at, query])
  useEffect(() => {
    if (entered && !stale && active) choose(active)
  }, [entered, stale, active])

  function press(event: KeyboardEvent) {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    if (!move || !active) return
    event.preventDefault()
    setCursor((at + move + picks.length) % picks.length)
  }
  function type(text: string) {
    setCursor(0)
    setEntered(false)
    onQuery(text)
  }

  return (
    <Dialog title={title} wide={wide} onClose={closeDialog}>
      <div className="picker">
        <TextField
          label={title}
          aria-haspopup="listbox"
          aria-autocomplete="list"
          aria-controls={id}
          aria-activedescendant={active && `${id}${at}`}
          placeholder={placeholder}
          value={query}
          onChange={type}
          onKeyDown={press}
          onSubmit={() => setEntered(true)}
        />
        <div id={id} role="listbox" aria-label="Matches" tabIndex={0} hidden={!active}>
          {inGroups(picks).map(({ name, rows }) => (
            <div key={rows[0]?.pick.key} role="group" aria-label={name}>
              <div className="eyebrow one-line" aria-hidden>
                {name}
              </div>
              {rows.map(({ pick, index }) => (
                <div
                  key={pick.key}
                  id={`${id}${index}`}
                  role="option"
                  aria-selected={index === at}
                  onPointerMove={() => setCursor(index)}
                  onClick={() => choose(pick)}
                >
                  {pick.content}
                </div>
              ))}
            </div>
          ))}
        </div>
        <div className="picker-foot muted">
          <span role="status">{summary}</span>
          <span className="spacer" />
          <Key name="ArrowUp" /> <Key name="ArrowDown" /> Move <Key name="Enter" /> Choose{' '}
          <Key name="Escape" /> Close
        </div>
      </div>
    </Dialog>
  )
}
