import type { Plan, Step } from '../../plan/model'
import { comparePlans, inPlanOrder, type PlanChange } from '../compare/compare'
import type { Round, Thread } from '../model'
import { landed, moveRange, touch } from '../text/ranges'
import { matchSteps } from '../compare/step-matching'
import { rewordingCard, splitAddedStep, type FollowedChange } from './cards'
import { findingFate, type Findings, type Found, type SentFinding } from './finding-proof'
import { hasStep } from './keep-proof'
import { hasKillCondition, killChanges } from './kill-proof'
import { Changes, changesAt } from './nearby'
import { askedNewIn, expectationsOf, placed, withRewordings, type Placed } from './places'
import { isGone, standsAt, type StepFates } from './step-proofs'
import { stepsTitled } from './titles'
import { isTidying, proveRewordings } from './word-proofs'

/**
 * `met`: it is proven to be done. `judge`: something else changed at its place. `untouched`: nothing did, or its
 * finding is still found. A comment is never met.
 */
export type Outcome = 'met' | 'judge' | 'untouched'

export interface FollowUp {
  changes: FollowedChange[]
  /** By thread id. A `keep` is `judge` if it was broken. */
  outcomes: Map<string, Outcome>
  /** By thread id, the findings that still fire, as they are now. */
  stillFound: Map<string, Found>
}

export interface Revision {
  /** The round's number, its snapshot, and the present text. */
  round: number
  before: Plan
  after: Plan
  parse(text: string): Plan
  /** Absent while the checks have not run. No finding is met then. */
  found?: Findings
}

/** Whether someone has edited or reopened it since that round, so that it is a new wish. */
export const isAskedAgain = ({ state, renewed = 0 }: Thread, round: Pick<Round, 'number'>) =>
  state === 'open' && renewed > round.number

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
    case 'keep': {
      // It was broken in an earlier round, and the step is back as it was.
      const restored = thread.kept && !hasStep(fates.before, thread.kept) && hasStep(fates.after, thread.kept)
      return restored ? changes.of(old, 'edited') : undefined
    }
    default:
      return undefined
  }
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
  const { round, before, after, parse, found } = revision
  const asked = carried.map((thread) => placed(before, thread, thread.round < round))
  const firstMatches = matchSteps(before, after, expectationsOf(after, asked))
  const proven = proveRewordings(
    { before, after, matches: firstMatches },
    new Map(asked.map(({ thread, place }) => [thread, place])),
  )
  const { base, threads } = withRewordings(before, parse, asked, proven)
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
  const stillFound = new Map<string, Found>()
  const anyChange = before.text !== after.text
  for (const each of threads.filter(({ thread }) => !outcomes.has(thread.id))) {
    const { id, request, target, kept } = each.thread
    const finding = findings.find(({ thread }) => thread.id === id)
    const fate = finding && found && findingFate(finding, findings, found, after)
    if (typeof fate === 'object') stillFound.set(id, fate)
    const near = stillFound.has(id)
      ? []
      : changesAt(fates, changes, each).filter(({ meets }) => meets.length === 0)
    for (const change of near) change[request?.kind === 'keep' ? 'breaks' : 'near'].push(id)
    // With no place to look at, any change might be its answer.
    const placeless = request?.kind === 'add' || request?.kind === 'move' ? !each.destination : false
    const anywhere =
      placeless || (target.kind === 'plan' ? !request : !each.place && request?.kind !== 'keep')
    const stillBroken = !!kept && !hasStep(after, kept)
    const unsure = near.length > 0 || stillBroken || (anyChange && (anywhere || !!finding))
    outcomes.set(id, fate === 'gone' ? 'met' : unsure && !stillFound.has(id) ? 'judge' : 'untouched')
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
  return { changes: [...reworded, ...changes.all.map(inSnapshot)].sort(inPlanOrder), outcomes, stillFound }
}
