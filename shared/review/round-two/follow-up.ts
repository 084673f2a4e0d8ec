import { addTo } from '../../checks/cache'
import type { Plan, Step } from '../../plan/model'
import { stepAt } from '../../plan/step-lookup'
import { applyChanges, type Range } from '../../plan/text'
import { comparePlans, inPlanOrder, type PlanChange } from '../compare'
import type { Round, Target, Thread } from '../model'
import { landed, moveRange, touch, withSpacesAround } from '../ranges'
import { matchSteps, type Expectations } from '../step-matching'
import { locateInSnapshot, type Place } from '../targets'
import { followed, rewordingCard, splitAddedStep, type FollowedChange } from './cards'
import { findingFate, type Found, type SentFinding } from './finding-proof'
import { hasKillCondition, killChanges } from './kill-proof'
import { isGone, standIns, standsAt, stepsAt, type Destination, type StepFates } from './step-proofs'
import { stepsTitled } from './titles'
import { isTidying, proveRewordings, type ProvenRewording } from './word-proofs'

/**
 * `met`: it is proven to be done. `judge`: something else changed at its place. `untouched`: nothing did, or its
 * finding is still found. A comment is never met.
 */
export type Outcome = 'met' | 'judge' | 'untouched'

export interface FollowUp {
  changes: FollowedChange[]
  /** By thread id. A `keep` is `judge` if it was broken. */
  outcomes: Map<string, Outcome>
}

export interface Revision {
  /** The round's snapshot, and the present text. */
  before: Plan
  after: Plan
  parse(text: string): Plan
  /** Absent while the checks have not run. No finding is met then. */
  found?: Found[]
}

/** Whether someone has edited or reopened it since that round, so that it is a new wish. */
export const isAskedAgain = ({ state, renewed = 0 }: Thread, round: Pick<Round, 'number'>) =>
  state === 'open' && renewed > round.number

const placesIn = new WeakMap<Plan, WeakMap<object, Place | undefined>>()

/** A snapshot never changes, and it is compared again at each keystroke. */
function placeIn(snapshot: Plan, target: Target, key: object = target) {
  const places = placesIn.get(snapshot) ?? new WeakMap<object, Place | undefined>()
  placesIn.set(snapshot, places)
  if (!places.has(key)) places.set(key, locateInSnapshot(snapshot, target))
  return places.get(key)
}

/** A thread with its places in the old plan. */
interface Placed {
  thread: Thread
  place?: Place
  /** For an addition or a move. Absent if the step that it names is not in the old plan. */
  destination?: Destination
}

function placed(before: Plan, thread: Thread): Placed {
  const { request, target } = thread
  const place = placeIn(before, target)
  if (request?.kind === 'add')
    return {
      thread,
      place,
      destination: target.kind === 'step' ? place?.step : request.first ? 'start' : 'end',
    }
  if (request?.kind !== 'move') return { thread, place }
  const leader = request.after && placeIn(before, { kind: 'step', step: request.after }, request.after)
  return { thread, place, destination: request.after ? leader?.step : 'start' }
}

const askedNewIn = (after: Plan, threads: Placed[]) =>
  new Set(
    threads.flatMap(({ thread: { request } }) =>
      request?.kind === 'add' ? stepsTitled(after, request.text).map(({ step }) => step) : [],
    ),
  )

function expectationsOf(after: Plan, threads: Placed[]): Expectations {
  const titles = new Map<Step | undefined, Step[]>()
  for (const { thread, place } of threads)
    if (thread.request?.kind === 'edit')
      for (const { step } of stepsTitled(after, thread.request.text)) addTo(titles, place?.step, step)
  const askedNew = askedNewIn(after, threads)
  return { retitled: (old) => titles.get(old) ?? [], isNew: (step) => askedNew.has(step) }
}

/** The old plan with the proven words in it, and the threads' places there. What still differs from it is not proven. */
function withRewordings({ before, parse }: Revision, threads: Placed[], proven: ProvenRewording[]) {
  if (proven.length === 0) return { base: before, threads }
  const base = parse(applyChanges(before.text, proven))
  const sameStep = (step: Step) => {
    const range = moveRange(step.range, proven)
    return range.to > range.from ? stepAt(base, moveRange(step.titleRange, proven).to) : undefined
  }
  return {
    base,
    threads: threads.map(({ thread, place, destination }) => ({
      thread,
      place: place && { range: moveRange(place.range, proven), step: place.step && sameStep(place.step) },
      destination: typeof destination === 'object' ? sameStep(destination) : destination,
    })),
  }
}

function paragraphAround({ text }: Plan, { from, to }: Range): Range {
  const end = text.indexOf('\n\n', to)
  return { from: text.lastIndexOf('\n\n', from) + 1, to: end === -1 ? text.length : end + 2 }
}

/** The rest of the comparison, with the look-ups that each thread needs. */
class Changes {
  readonly all: FollowedChange[]
  readonly #byStep = new Map<Step | undefined, FollowedChange[]>()

  constructor(changes: PlanChange[]) {
    this.all = changes.map((change) => followed(change))
    for (const change of this.all)
      addTo(this.#byStep, change.kind === 'text' ? undefined : (change.before ?? change.after), change)
  }

  /** Those of an old step, or the addition of a new one. With no step, those outside the steps. */
  of(step: Step | undefined, ...kinds: PlanChange['kind'][]): FollowedChange[] {
    return (this.#byStep.get(step) ?? []).filter(({ kind }) => kinds.includes(kind))
  }

  /** Those that reach these very characters of the old text. */
  reaching(range: Range): FollowedChange[] {
    return this.all.filter(
      ({ kind, edits }) => kind !== 'moved' && kind !== 'added' && edits.some(({ was }) => touch(was, range)),
    )
  }
}

/** The changes that are a request carried out, or undefined if it is not proven. Rewordings are proven before this. */
function proofOf(fates: StepFates, changes: Changes, all: Placed[], { thread, place, destination }: Placed) {
  const { request, target } = thread
  const old = target.kind === 'step' ? place?.step : undefined
  const isInPlace = (step: Step) => {
    const sentThere = all.flatMap((other) =>
      other.thread.request?.kind === 'move' && other.destination === destination
        ? (other.place?.step ?? [])
        : [],
    )
    return !!destination && standsAt(fates, step, destination, new Set(sentThere))
  }
  switch (request?.kind) {
    case 'delete':
      return old && isGone(fates, old) ? changes.of(old, 'removed') : undefined
    case 'move': {
      const step = old && fates.matches.get(old)
      return step && isInPlace(step) ? changes.of(old, 'moved') : undefined
    }
    case 'add': {
      const titled = stepsTitled(fates.after, request.text).find(({ step }) => isInPlace(step))
      const [added] = titled ? changes.of(titled.step, 'added') : []
      if (titled && added?.meets.length === 0)
        changes.all.push(...splitAddedStep(fates.after, added, titled.words))
      return titled && (added ? [added] : [])
    }
    case 'kill':
      return hasKillCondition(fates.after, request.text)
        ? killChanges(fates.before, fates.after, changes.all, true)
        : undefined
    default:
      return undefined
  }
}

/** The changes at a thread's place: its words, its step, its paragraph, or where a step was to go. */
function changesAt(
  fates: StepFates,
  changes: Changes,
  { thread, place, destination }: Placed,
): FollowedChange[] {
  const { request, target } = thread
  const added = (steps: Step[]) => steps.flatMap((step) => changes.of(step, 'added'))
  const lostLeader = typeof destination === 'object' ? changes.of(destination, 'removed') : []
  if (request?.kind === 'kill') return killChanges(fates.before, fates.after, changes.all)
  if (request?.kind === 'add') {
    const namesakes = stepsTitled(fates.after, request.text).map(({ step }) => step)
    return [
      ...added([...new Set([...(destination ? stepsAt(fates, destination) : []), ...namesakes])]),
      ...lostLeader,
    ]
  }
  if (!place) return []
  const { step, range } = place
  if (request && target.kind === 'text') return changes.reaching(withSpacesAround(fates.before.text, range))
  if (!step) {
    const paragraph = paragraphAround(fates.before, range)
    return changes.of(undefined, 'text').filter(({ was }) => was && touch(was, paragraph))
  }
  if (request?.kind === 'move') return [...changes.of(step, 'moved', 'removed'), ...lostLeader]
  if (request?.kind === 'keep') return changes.of(step, 'edited', 'removed')
  return [...changes.of(step, 'edited', 'removed'), ...added(standIns(fates, step))]
}

function fatesOf(before: Plan, after: Plan, threads: Placed[], matches: Map<Step, Step>): StepFates {
  const askedTo = (kind: 'move' | 'delete') =>
    new Set(
      threads.flatMap(({ thread: { request, target }, place }) =>
        request?.kind === kind && target.kind === 'step' ? (place?.step ?? []) : [],
      ),
    )
  return {
    before,
    after,
    matches,
    origins: new Map([...matches].map(([old, now]) => [now, old])),
    askedToMove: askedTo('move'),
    askedToDelete: askedTo('delete'),
    askedNew: askedNewIn(after, threads),
  }
}

/** A finding in a step that is gone may have come back in any new step. */
function sentFinding({ after, matches, origins }: StepFates, { thread, place }: Placed): SentFinding {
  const now = place?.step && matches.get(place.step)
  return { thread, steps: now ? [now] : place?.step && after.steps.filter((step) => !origins.has(step)) }
}

/** What became of the threads that a round carried, and what else changed. */
export function followUp(revision: Revision, carried: readonly Thread[]): FollowUp {
  const { before, after, found } = revision
  const asked = carried.map((thread) => placed(before, thread))
  const firstMatches = matchSteps(before, after, expectationsOf(after, asked))
  const proven = proveRewordings(
    { before, after, matches: firstMatches },
    new Map(asked.map(({ thread, place }) => [thread, place])),
  )
  const { base, threads } = withRewordings(revision, asked, proven)
  const matches = base === before ? firstMatches : matchSteps(base, after, expectationsOf(after, threads))
  const fates = fatesOf(base, after, threads, matches)

  const deletions = landed(proven).flatMap(({ was, now }) => (was.insert.trim() ? [] : now))
  const onlyTidies = ({ kind, edits }: PlanChange) =>
    (kind === 'text' || kind === 'edited') &&
    edits.every(
      ({ was, now }) =>
        deletions.some((point) => touch(point, { from: was.from - 1, to: was.to + 1 })) &&
        isTidying(base.text.slice(was.from, was.to), after.text.slice(now.from, now.to)),
    )
  const rest = comparePlans(base, after, matches, fates.askedToMove).filter((change) => !onlyTidies(change))
  const changes = new Changes(rest)

  const outcomes = new Map<string, Outcome>(proven.flatMap((each) => each.threads.map((id) => [id, 'met'])))
  for (const each of threads) {
    const proof = proofOf(fates, changes, threads, each)
    if (proof) outcomes.set(each.thread.id, 'met')
    for (const change of proof ?? []) change.meets.push(each.thread.id)
  }

  const findings = threads.filter(({ thread }) => thread.diagnostic).map((each) => sentFinding(fates, each))
  const anyChange = before.text !== after.text
  for (const each of threads.filter(({ thread }) => !outcomes.has(thread.id))) {
    const { id, request, target } = each.thread
    const finding = findings.find(({ thread }) => thread.id === id)
    const fate = finding && found && findingFate(finding, findings, found, after)
    const near =
      fate === 'found' ? [] : changesAt(fates, changes, each).filter(({ meets }) => meets.length === 0)
    for (const change of near) change[request?.kind === 'keep' ? 'breaks' : 'near'].push(id)
    // With no place to look at, any change might be its answer.
    const placeless = request?.kind === 'add' || request?.kind === 'move' ? !each.destination : false
    const anywhere =
      placeless || (target.kind === 'plan' ? !request : !each.place && request?.kind !== 'keep')
    const unsure = near.length > 0 || (anyChange && (anywhere || !!finding))
    outcomes.set(id, fate === 'gone' ? 'met' : unsure && fate !== 'found' ? 'judge' : 'untouched')
  }

  const reworded = proven.flatMap((each) => rewordingCard(before, after, each))
  const undoing = landed(proven).map(({ was, now }) => ({
    ...now,
    insert: before.text.slice(was.from, was.to),
  }))
  const inSnapshot = (change: FollowedChange) => ({
    ...change,
    edits: change.edits.map(({ was, now }) => ({ was: moveRange(was, undoing), now })),
  })
  return { changes: [...reworded, ...changes.all.map(inSnapshot)].sort(inPlanOrder), outcomes }
}
