import * as Y from 'yjs'
import type { Plan, StepEdit } from '../plan/model'
import { editSteps } from '../plan/step-edits'
import { normalise, replace, type TextChange } from '../plan/text'
import { changeText, textOf } from './documents'
import type { StepAnchor, Thread } from './model'
import { squash } from './quotes'
import { locateStep, locateTarget } from './targets'

/** A text with its reading. */
export interface Reading {
  doc: Y.Doc
  plan: Plan
}

interface Application extends Reading {
  /** Each batch refers to the text that the one before it leaves. */
  batches: TextChange[][]
  /** Why a request cannot be applied, by thread id. The others are applied. */
  problems: Map<string, string>
}

const gone = 'what it is about is no longer in the plan'

/** Why a request cannot be applied when it was made at another step level. */
export const atOtherLevel = 'it names something that is no step as the plan is now counted'

/** A `keep` asks for nothing to be done. */
export const proposesChange = ({ request }: Thread) => request !== undefined && request.kind !== 'keep'

function textChanges({ doc, plan }: Reading, threads: Thread[], problems: Map<string, string>): TextChange[] {
  const wanted = threads.flatMap(({ id, target, request }) => {
    const place = locateTarget(doc, plan, target)
    if (typeof place === 'string' || target.kind !== 'text') problems.set(id, gone)
    else if (squash(plan.text.slice(place.range.from, place.range.to)) !== squash(target.anchor.quote))
      problems.set(id, 'its text has changed since')
    else
      return [
        { id, change: replace(place.range, request?.kind === 'replace' ? normalise(request.text) : '') },
      ]
    return []
  })
  const changes: TextChange[] = []
  for (const { id, change } of wanted.sort(
    (a, b) => a.change.from - b.change.from || a.change.to - b.change.to,
  ))
    if (change.from < (changes.at(-1)?.to ?? 0)) problems.set(id, 'it overlaps another request')
    else changes.push(change)
  return changes
}

/** A step's number today, or why it has none. */
function numberOf({ doc, plan }: Reading, step: StepAnchor, whenGone = gone): number | string {
  const place = locateStep(doc, plan, step)
  return place ? (place.step?.number ?? atOtherLevel) : whenGone
}

/** Undefined when the plan is already as the request asks. A string says why it cannot be done. */
function stepEdit(reading: Reading, { request, target }: Thread): StepEdit | string | undefined {
  const { plan } = reading
  if (request?.kind === 'kill') return request
  if (request?.kind === 'add') {
    const end = request.first ? 0 : plan.steps.length
    const after = target.kind === 'step' ? numberOf(reading, target.step) : end
    if (typeof after === 'string') return after
    const there = plan.steps[target.kind === 'step' || request.first ? after : after - 1]
    const line = there && plan.text.slice(there.titleRange.from, there.range.to)
    const done = there?.title === request.text.trim() || line === request.text.trim()
    return done ? undefined : { kind: 'add', after, text: request.text }
  }
  const step = target.kind === 'step' ? numberOf(reading, target.step) : gone
  if (typeof step === 'string') return step
  if (request?.kind === 'edit') return { kind: 'edit', step, text: request.text }
  if (request?.kind !== 'move') return { kind: 'delete', step }
  const after = request.after ? numberOf(reading, request.after, 'the step that it should follow is gone') : 0
  return typeof after === 'string' ? after : { kind: 'move', step, after }
}

function stepChanges(reading: Reading, threads: Thread[], problems: Map<string, string>): TextChange[] {
  const edits: StepEdit[] = []
  const claimed = new Set<string>()
  for (const thread of threads) {
    const edit = stepEdit(reading, thread)
    if (typeof edit === 'string') problems.set(thread.id, edit)
    if (typeof edit !== 'object') continue
    const step = 'step' in edit ? edit.step : 0
    const claims = (edit.kind === 'delete' ? ['edit', 'move'] : [edit.kind]).map((kind) => `${kind} ${step}`)
    if (edit.kind === 'delete' && claimed.has(`delete ${step}`)) continue
    if (edit.kind !== 'add' && claims.some((claim) => claimed.has(claim))) {
      problems.set(thread.id, 'it contradicts another request')
      continue
    }
    for (const claim of [...claims, `${edit.kind} ${step}`]) claimed.add(claim)
    edits.push(edit)
  }
  return edits.length ? editSteps(reading.plan, edits) : []
}

/** Tries requests on a copy of the document. Words change first, so that a step which also moves takes them along. */
export function tryRequests(present: Reading, threads: Thread[], parse: (text: string) => Plan): Application {
  const result: Application = { ...present, batches: [], problems: new Map() }
  const onText = ({ target, request }: Thread) => target.kind === 'text' && request?.kind !== 'kill'
  const apply = (changes: TextChange[]) => {
    if (!changes.length) return
    if (result.doc === present.doc)
      Y.applyUpdate((result.doc = new Y.Doc()), Y.encodeStateAsUpdate(present.doc))
    changeText(result.doc, changes, 'request')
    result.plan = parse(textOf(result.doc).toJSON())
    result.batches.push(changes)
  }
  apply(textChanges(result, threads.filter(onText), result.problems))
  apply(
    stepChanges(
      result,
      threads.filter((thread) => !onText(thread)),
      result.problems,
    ),
  )
  return result
}
