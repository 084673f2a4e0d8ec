import { Plus, Workflow } from 'lucide-react'
import { useEffect, useRef } from 'react'
import { useShallow } from 'zustand/shallow'
import { counted } from '#shared/checks/wording'
import { Empty } from '../ui/Empty'
import { useAnswer } from '../workspace/host/ask'
import { ActionButton } from '../workspace/registry/ActionButton'
import { Slot } from '../workspace/registry/Slot'
import { useApp } from '../workspace/store'
import { Coverage } from './Coverage'
import { Files } from './Files'
import { Graph } from './Graph'
import { Troubles } from './Troubles'
import './board.css'

/** A GSD phase as a whole. `phase` is the key that its plans share. */
export function Board({ phase }: { phase: string }) {
  const plans = useApp(
    useShallow(
      ({ project }) =>
        project?.plans.filter((entry) => entry.phase === phase && entry.stage !== 'deleted') ?? [],
    ),
  )
  const [first] = plans
  // An entry changes whenever its plan is checked again, so a change to any file of the phase asks afresh.
  const { result: overview, error } = useAnswer('plan.phase', first && { plan: first.id }, plans)
  const entries = new Map(plans.map((entry) => [entry.path, entry]))
  const name = first?.group ?? 'Phase board'
  const page = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (!document.activeElement?.closest('.card-list')) page.current?.focus()
    document.title = `${name} – Planroom`
    return () => void (document.title = 'Planroom')
  }, [name])

  const waves = new Set(overview?.plans.flatMap(({ effectiveWave }) => effectiveWave ?? [])).size
  const approved = plans.filter(({ state }) => state === 'approved').length
  return (
    <main data-pane="editor">
      <header className="header">
        <h1 className="one-line">{name}</h1>
        {first && overview && (
          <span className="muted one-line">
            {counted(plans.length, 'plan')}
            {waves > 0 && ` in ${counted(waves, 'wave')}`}
            {approved > 0 && `, ${approved} approved`}
          </span>
        )}
        <span className="spacer" />
        <ActionButton action="open.new" icon={Plus}>
          New plan
        </ActionButton>
      </header>
      <Slot name="notices" />
      <div ref={page} className="phase-board" role="region" aria-label="Phase board" tabIndex={0} data-entry>
        {!first || error ? (
          <Empty icon={Workflow} title="This phase cannot be shown">
            {error ?? 'It has no plans any more.'}
          </Empty>
        ) : overview ? (
          <>
            <Troubles overview={overview} entries={entries} />
            <section aria-label="Waves">
              <h2>Order of work</h2>
              <Graph overview={overview} entries={entries} />
            </section>
            <Coverage overview={overview} />
            <Files overview={overview} />
          </>
        ) : (
          <div className="loading" role="progressbar" aria-label="Reading the phase" />
        )}
      </div>
    </main>
  )
}
