import type * as Y from 'yjs'
import type { Plan, Step } from '../plan/model'
import type { Range } from '../plan/text'
import { comparePlans, type PlanChange } from './compare'
import { diffText } from './diff'
import { likeness, sharedWords, wordsOf } from './likeness'
import type { Request, StepAnchor, Target, Thread } from './model'
import { locateInSnapshot, locateTarget, type Place } from './targets'

export type Outcome = 'changed' | 'untouched' | 'detached'

interface FollowedChange extends PlanChange {
  /** The threads that it answers. With none, nobody asked for it. */
  threads: string[]
  /** The `keep` requests that it goes against. Their outcome is `changed`. */
  breaks: string[]
}

interface Revision {
  before: Plan
  after: Plan
  changes: FollowedChange[]
  /** By old step. */
  byStep: Map<Step | undefined, FollowedChange[]>
}

const touch = (a: Range, b: Range) => a.from <= b.to && b.from <= a.to

const addedWords = ({ parts }: PlanChange) =>
  parts.flatMap(({ kind, text }) => (kind === 'added' ? wordsOf(text) : []))

function mentions(change: PlanChange, text: string) {
  const wanted = [...new Set(wordsOf(text))].filter((word) => word.length !== 2 && word.length !== 3)
  return wanted.length > 0 && sharedWords(wanted, addedWords(change)) >= wanted.length / 2
}

/** Whether the change reaches these very characters of the old text, and not only their step. */
function reaches({ before, after }: Revision, { kind, was, range }: PlanChange, quote: Range) {
  if (!was || !touch(was, quote) || kind === 'moved') return false
  if (kind !== 'edited') return true
  const inStep = { from: quote.from - was.from, to: quote.to - was.from }
  const edits = diffText(before.text.slice(was.from, was.to), after.text.slice(range.from, range.to))
  return edits.some((edit) => touch(edit, inStep))
}

function paragraphAround({ text }: Plan, { from, to }: Range): Range {
  const end = text.indexOf('\n\n', to)
  return { from: text.lastIndexOf('\n\n', from) + 1, to: end === -1 ? text.length : end + 2 }
}

/** The new step that nobody has claimed and that is most like `text`, or else stands right after the old step `after`. */
function newStep({ before, after: plan, changes, byStep }: Revision, text: string, after: number) {
  const previous = before.steps[after - 1]
  const title = (byStep.get(previous)?.find((change) => change.after)?.after ?? previous)?.title
  const scored = changes.flatMap((change) => {
    if (change.kind !== 'added' || !change.after || change.threads.length) return []
    const inPlace = plan.steps[change.after.number - 2]?.title === title
    const alike = Math.max(
      likeness(wordsOf(text), wordsOf(change.after.title)),
      mentions(change, text) ? 0.4 : 0,
    )
    return [{ change, score: alike + (inPlace ? 0.25 : 0) }]
  })
  const [best] = scored.sort((a, b) => b.score - a.score)
  return best && best.score >= 0.35 ? [best.change] : []
}

/** Whether a moved step is where it was asked to go. Steps that are new, or moved too, may stand between. */
function isPlaced({ before, after, changes }: Revision, moved: PlanChange, leader: StepAnchor | undefined) {
  const old = leader && locateInSnapshot(before, { kind: 'step', step: leader })?.step
  const fate = changes.find((change) => old && change.before === old)
  if (fate?.kind === 'removed') return true
  const arrivals = new Set(
    changes.flatMap(({ kind, after: step }) => (kind === 'added' || kind === 'moved' ? [step] : [])),
  )
  const isLeader = (step: Step) => step.title === (fate?.after ?? old)?.title
  const previous = after.steps
    .slice(0, (moved.after?.number ?? 1) - 1)
    .findLast((step) => isLeader(step) || !arrivals.has(step))
  return previous ? isLeader(previous) : !leader
}

function answersToRequest(revision: Revision, request: Request, place: Place | undefined, onStep: boolean) {
  const { before, after, changes } = revision
  const own = (...kinds: PlanChange['kind'][]) =>
    ((place?.step && revision.byStep.get(place.step)) || []).filter(({ kind }) => kinds.includes(kind))
  switch (request.kind) {
    case 'delete':
    case 'replace':
      return onStep
        ? own('removed')
        : changes.filter((change) => place && reaches(revision, change, place.range))
    case 'edit': {
      const rewritten = own('removed').length
        ? newStep(revision, request.text, (place?.step?.number ?? 0) - 1)
        : []
      if (rewritten.length) return [...own('removed'), ...rewritten]
      return own('edited').filter(
        (change) => change.before?.title !== change.after?.title || mentions(change, request.text),
      )
    }
    case 'add':
      return newStep(revision, request.text, place?.step?.number ?? (request.first ? 0 : before.steps.length))
    case 'move':
      return own('moved').filter((change) => isPlaced(revision, change, request.after))
    case 'keep':
      return own('removed', 'edited')
    case 'kill': {
      const condition = after.overview.find(({ name }) => name === 'kill_condition')?.range
      return changes.filter(
        (change) =>
          change.kind === 'text' &&
          (condition ? touch(change.range, condition) : mentions(change, request.text)),
      )
    }
  }
}

function answersTo(revision: Revision, { request, target, body }: Thread, place: Place | undefined) {
  if (request) return answersToRequest(revision, request, place, target.kind === 'step')
  if (target.kind === 'plan') return revision.changes.filter((change) => mentions(change, body))
  if (!place) return []
  if (place.step)
    return (
      revision.byStep.get(place.step)?.filter(({ kind }) => kind !== 'moved' || target.kind === 'step') ?? []
    )
  const paragraph = paragraphAround(revision.before, place.range)
  return revision.changes.filter(({ kind, was }) => kind === 'text' && was && touch(was, paragraph))
}

const placesIn = new WeakMap<Plan, WeakMap<Target, Place | undefined>>()

/** A snapshot never changes, and it is compared again at each keystroke. */
function placeIn(snapshot: Plan, target: Target) {
  const places = placesIn.get(snapshot) ?? new WeakMap<Target, Place | undefined>()
  placesIn.set(snapshot, places)
  if (!places.has(target)) places.set(target, locateInSnapshot(snapshot, target))
  return places.get(target)
}

/**
 * What became of the threads that a round carried. `before` is that round's snapshot, and `after` is parsed
 * from the document's present text.
 */
export function followUp(doc: Y.Doc, before: Plan, after: Plan, threads: readonly Thread[]) {
  const places = new Map(threads.map((thread) => [thread, placeIn(before, thread.target)]))
  const askedToMove = threads.flatMap(
    (thread) => (thread.request?.kind === 'move' && places.get(thread)?.step) || [],
  )
  const changes = comparePlans(before, after, new Set(askedToMove)).map((change): FollowedChange => ({
    ...change,
    threads: [],
    breaks: [],
  }))
  const revision: Revision = { before, after, changes, byStep: new Map() }
  for (const change of changes)
    if (change.before)
      revision.byStep.set(change.before, [...(revision.byStep.get(change.before) ?? []), change])

  const outcomes = new Map<string, Outcome>()
  // Requests go first, since each claims a new step for itself.
  for (const thread of threads.toSorted((a, b) => Number(!a.request) - Number(!b.request))) {
    const answers = answersTo(revision, thread, places.get(thread))
    for (const change of answers)
      change[thread.request?.kind === 'keep' ? 'breaks' : 'threads'].push(thread.id)
    const gone = () => locateTarget(doc, after, thread.target) === 'detached'
    const lostItsStep = !thread.request && answers.some(({ kind }) => kind === 'removed') && gone()
    outcomes.set(thread.id, answers.length && !lostItsStep ? 'changed' : gone() ? 'detached' : 'untouched')
  }
  return { changes, outcomes }
}
