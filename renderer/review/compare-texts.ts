import { parseOptions, parsePlan } from '#shared/plan/parse'
import { comparePlans, type PlanChange } from '#shared/review/compare'
import type { Round } from '#shared/review/model'
import { followUp, type Outcome } from '#shared/review/second-round'
import { connection } from '../app/connection'
import type { PlanStore } from '../plans/store'

/** Two entries of the history. With no `to`, the present text. */
export interface Span {
  from: number
  to?: number
}

/** A change with the threads that it answers, or a thread that no change answers. */
export interface ChangeRow {
  key: string
  change?: PlanChange
  threads: string[]
  flag?: 'asked' | 'unasked' | 'against' | 'untouched' | 'detached' | 'general'
}

export interface Comparison {
  rows: ChangeRow[]
  /** The round that it starts from. */
  round?: Round
  /** What became of that round's threads. Absent until the plan has been revised or sent again. */
  outcomes?: Map<string, Outcome>
}

const snapshots = new WeakMap<PlanStore, Map<string, Promise<ReturnType<typeof parsePlan>>>>()

/** A history entry, parsed as the open plan is. The last few are kept, since each keystroke compares again. */
function snapshot(store: PlanStore, version: number) {
  const { id, entry, review } = store.getState()
  const key = `${version} ${review.level}`
  const known = snapshots.get(store)
  const plan =
    known?.get(key) ??
    connection
      .send('history.text', { plan: id, version })
      .then((text) => parsePlan(text, parseOptions(entry, review.level)))
  snapshots.set(store, new Map([...[...(known ?? [])].slice(-3), [key, plan]]))
  return plan
}

export async function compareSpan(store: PlanStore, { from, to }: Span): Promise<Comparison> {
  const [before, after] = await Promise.all([
    snapshot(store, from),
    to === undefined ? undefined : snapshot(store, to),
  ])
  const changes = comparePlans(before, after ?? store.getState().parse())
  return { rows: changes.map((change, index) => ({ key: `change/${index}`, change, threads: [] })) }
}

export async function compareWithRound(
  store: PlanStore,
  round: Round,
  sentAgain: boolean,
): Promise<Comparison> {
  if (round.verdict === 'approve') return { ...(await compareSpan(store, { from: round.version })), round }
  const before = await snapshot(store, round.version)
  const { parse, rooms, review } = store.getState()
  const after = parse()
  if (before.text === after.text && !sentAgain) return { rows: [], round }
  const carried = new Set(round.threads)
  const threads = review.threads.filter(({ id }) => carried.has(id))
  const { changes, outcomes } = followUp(rooms.text.doc, before, after, threads)
  const unanswered = threads.flatMap(({ id, request, state, target }): ChangeRow[] => {
    // Any change might answer a comment on the whole plan, and only a person can tell.
    const flag = target.kind === 'plan' && !request && changes.length > 0 ? 'general' : outcomes.get(id)
    return flag === 'changed' || request?.kind === 'keep' || state !== 'open'
      ? []
      : [{ key: id, threads: [id], flag }]
  })
  const rows = changes.map((change, index): ChangeRow => ({
    key: `change/${index}`,
    change,
    threads: [...change.breaks, ...change.threads],
    flag: change.breaks.length > 0 ? 'against' : change.threads.length > 0 ? 'asked' : 'unasked',
  }))
  return { rows: [...unanswered, ...rows], round, outcomes }
}
