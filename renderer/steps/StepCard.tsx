import { Check, CirclePause, TriangleAlert } from 'lucide-react'
import { useState, type DragEvent } from 'react'
import type { Field, Step } from '#shared/plan/model'
import { ItemButtons } from '../app/item-actions'
import { may } from '../app/store'
import { flags as flagLabels } from '../review/comparing'
import { severityTones } from '../review/findings'
import { Quote } from '../review/Quote'
import { ThreadView } from '../review/ThreadView'
import { PeopleOnStep } from '../share/People'
import { Badge } from '../ui/Badge'
import { moveStep, stepActions } from './actions'
import { labelOf } from './field-names'
import { Fields } from './Fields'
import type { StepFacts } from './step-rows'

/** The rest is for reading in the editor. */
const onCard = new Set(['verify', 'how-to-verify', 'decision', 'option', 'instructions', 'verification'])
const listedAtMost = 6
const dragType = 'application/x-planroom-step'

function cardFields({ files, fields, title }: Step): Field[] {
  const listed = files.slice(0, listedAtMost).map((file) => ({ ...file, name: 'files' }))
  const next = files[listedAtMost]
  return [
    ...listed,
    ...(next ? [{ name: 'files', value: `and ${files.length - listedAtMost} more`, range: next.range }] : []),
    ...fields.filter(
      ({ name, value }) => (onCard.has(name) || (name === 'target' && files.length === 0)) && value !== title,
    ),
  ]
}

/** A card can be dragged to either side of another. */
function useDragging({ number }: Step) {
  const [side, setSide] = useState<'before' | 'after'>()
  return {
    side,
    handle: {
      draggable: may('comment'),
      onDragStart: ({ dataTransfer }: DragEvent) => dataTransfer.setData(dragType, String(number)),
    },
    target: {
      onDragOver(event: DragEvent) {
        if (!event.dataTransfer.types.includes(dragType)) return
        event.preventDefault()
        const { top, height } = event.currentTarget.getBoundingClientRect()
        setSide(event.clientY < top + height / 2 ? 'before' : 'after')
      },
      onDragLeave: () => setSide(undefined),
      onDrop({ dataTransfer }: DragEvent) {
        const moved = Number(dataTransfer.getData(dragType))
        const after = side === 'before' ? number - 1 : number
        setSide(undefined)
        if (moved && after !== moved && after !== moved - 1) moveStep(moved, after)
      },
    },
  }
}

const More = ({ count }: { count: number }) =>
  count > listedAtMost && <p className="muted">and {count - listedAtMost} more</p>

export function StepCard({ step, threads, findings, flags, active }: StepFacts & { active: boolean }) {
  const { side, handle, target } = useDragging(step)
  const asks = (kind: string) =>
    threads.some(({ request, target: on }) => request?.kind === kind && on.kind === 'step')
  const spoken = threads.filter(
    ({ request, body, replies }) => active || request?.kind !== 'keep' || body || replies.length > 0,
  )
  return (
    <article className="card step" data-drop={side} data-deleted={asks('delete') || undefined} {...target}>
      <div className="card-head" {...handle}>
        <span className="step-number">{step.number}</span>
        <h3 className="clamped">{step.title || 'Untitled'}</h3>
        <PeopleOnStep step={step.number} />
        {step.done && <Badge tone="good">Done</Badge>}
        {step.type && step.type !== 'auto' && <Badge>{labelOf(step.type)}</Badge>}
        {asks('keep') && <Badge tone="good">Kept</Badge>}
        {flags.map((flag) => (
          <Badge key={flag} tone={flagLabels[flag][0]}>
            {flagLabels[flag][1]}
          </Badge>
        ))}
      </div>
      {step.pauses && (
        <p className="remark" data-tone="accent">
          <CirclePause size={13} aria-hidden />
          Execution pauses here for a person
        </p>
      )}
      <Fields fields={cardFields(step)} />
      {step.substeps.length > 0 && (
        <ul className="substeps">
          {step.substeps.slice(0, listedAtMost).map(({ number, title, done }) => (
            <li key={number} className="one-line">
              {done ? <Check size={12} aria-label="Done" /> : <span aria-hidden>·</span>}
              {title}
            </li>
          ))}
        </ul>
      )}
      <More count={step.substeps.length} />
      {findings.slice(0, listedAtMost).map(({ key, severity, message }) => (
        <p key={key} className="remark" data-tone={severityTones[severity]}>
          <TriangleAlert size={13} aria-label={severity} />
          {message}
        </p>
      ))}
      <More count={findings.length} />
      {spoken.slice(-listedAtMost).map((thread) => (
        <div key={thread.id} className="thread step-thread">
          {thread.target.kind === 'text' && <Quote target={thread.target} />}
          <ThreadView thread={thread} buttons={active && 'mouse'} />
        </div>
      ))}
      <More count={spoken.length} />
      {active && <ItemButtons actions={stepActions} item={step} keys />}
    </article>
  )
}
