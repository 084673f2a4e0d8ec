import * as Y from 'yjs'
import type { Plan, StepEdit } from '../../plan/model'
import { deletionOf } from '../../plan/edit/deletion'
import { editSteps } from '../../plan/edit/step-edits'
import { normalise, replace, type Range, type TextChange } from '../../plan/text'
import { changeText, textOf } from '../documents'
import type { StepAnchor, Thread } from '../model'
import { squash } from '../anchors/quotes'
import { locateStep, locateTarget } from '../anchors/targets'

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

const contradicts = 'it contradicts another request'
const gone = 'what it is about is no longer in the plan'

/** Why a request cannot be applied when it was made at another step level. */
export const atOtherLevel = 'it names something that is no step as the plan is now counted'

/** A `keep` asks for nothing to be done. */
export const proposesChange = ({ request }: Thread) => request !== undefined && request.kind !== 'keep'

/** Whether a suggestion only adds words to its quote, and they stand beside the quote already. */
function isThere({ text }: Plan, { from, to }: Range, request: Thread['request']): boolean {
  const wanted = request?.kind === 'replace' ? normalise(request.text) : ''
  const at = wanted.indexOf(text.slice(from, to))
  return at !== -1 && wanted.length > to - from && from >= at && text.startsWith(wanted, from - at)
}

/** What a request for other words, or for none, does to the text at its place. */
export function rewordingOf(plan: Plan, range: Range, request: Thread['request']): TextChange {
  if (request?.kind === 'replace') return replace(range, normalise(request.text))
  const deletion = deletionOf(plan, range)
  return replace(deletion, deletion.insert)
}

function textChanges({ doc, plan }: Reading, threads: Thread[], problems: Map<string, string>): TextChange[] {
  const wanted = threads.flatMap(({ id, target, request }) => {
    const place = locateTarget(doc, plan, target)
    if (typeof place === 'string' || target.kind !== 'text') problems.set(id, gone)
    else if (squash(plan.text.slice(place.range.from, place.range.to)) !== squash(target.anchor.quote))
      problems.set(id, 'its text has changed since')
    else if (isThere(plan, place.range, request)) problems.set(id, 'its words are there already')
    else return [{ id, change: rewordingOf(plan, place.range, request) }]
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

/** A string says why it cannot be done. */
function stepEdit(reading: Reading, { request, target }: Thread): StepEdit | string {
  const { plan } = reading
  if (request?.kind === 'kill') return request
  if (request?.kind === 'add') {
    const end = request.first ? 0 : plan.steps.length
    const after = target.kind === 'step' ? numberOf(reading, target.step) : end
    return typeof after === 'string' ? after : { kind: 'add', after, text: request.text }
  }
  const step = target.kind === 'step' ? numberOf(reading, target.step) : gone
  if (typeof step === 'string') return step
  if (request?.kind === 'edit') return { kind: 'edit', step, text: request.text }
  if (request?.kind !== 'move') return { kind: 'delete', step }
  const after = request.after ? numberOf(reading, request.after, 'the step that it should follow is gone') : 0
  return typeof after === 'string' ? after : { kind: 'move', step, after }
}

/** The moves in an order in which each step goes after its leader has moved. Those that form a circle are left out. */
function leadersFirst(moves: Extract<StepEdit, { kind: 'move' }>[]): StepEdit[] {
  const ordered = new Set<StepEdit>()
  const unmoved = new Set(moves.map(({ step }) => step))
  for (let size = -1; size < (size = ordered.size);)
    for (const move of moves) if (!unmoved.has(move.after) && unmoved.delete(move.step)) ordered.add(move)
  return [...ordered]
}

/** Whether the step that an addition asks for is at its place already, and no other edit takes it away. */
function isAdded({ steps, text }: Plan, edit: StepEdit, touched: Set<number>): boolean {
  if (edit.kind !== 'add') return false
  const there = steps[Math.min(edit.after, steps.length - 1)]
  if (!there || touched.has(there.number) || touched.has(edit.after)) return false
  return [there.title, text.slice(there.titleRange.from, there.range.to)].includes(edit.text.trim())
}

function stepChanges(reading: Reading, threads: Thread[], problems: Map<string, string>): TextChange[] {
  const edits = new Map<StepEdit, string>()
  const claimed = new Set<string>()
  for (const thread of threads) {
    const edit = stepEdit(reading, thread)
    if (typeof edit === 'string') {
      problems.set(thread.id, edit)
      continue
    }
    const step = 'step' in edit ? edit.step : 0
    const claims = (edit.kind === 'delete' ? ['edit', 'move'] : [edit.kind]).map((kind) => `${kind} ${step}`)
    if (edit.kind === 'delete' && claimed.has(`delete ${step}`)) continue
    if (edit.kind !== 'add' && claims.some((claim) => claimed.has(claim))) {
      problems.set(thread.id, contradicts)
      continue
    }
    for (const claim of [...claims, `${edit.kind} ${step}`]) claimed.add(claim)
    edits.set(edit, thread.id)
  }
  const all = [...edits.keys()]
  const touched = new Set(all.flatMap((edit) => ('step' in edit ? edit.step : [])))
  const moves = new Set(leadersFirst(all.filter((edit) => edit.kind === 'move')))
  for (const [edit, thread] of edits)
    if (edit.kind === 'move' && !moves.has(edit)) problems.set(thread, contradicts)
  const others = all.filter((edit) => edit.kind !== 'move' && !isAdded(reading.plan, edit, touched))
  return others.length + moves.size > 0 ? editSteps(reading.plan, [...moves, ...others]) : []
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
