import { cached } from '#shared/checks/cache'
import { clashesAmong } from '#shared/review/requests/clashes'
import type { Thread } from '#shared/review/model'
import type { PlanState } from '../workspace/plan-state'
import { comparisonState, type Comparison } from './state'

/** What became of a thread that the last round carried, once the agent has revised the plan. */
export const flagOn = ({ id }: Pick<Thread, 'id'>, { sinceRound } = comparisonState.get()) =>
  sinceRound?.flags?.get(id)

/** A request whose place changed in some other way. It stays open until someone accepts that or asks again. */
export const isToJudge = (thread: Thread) =>
  thread.state === 'open' && !!thread.request && flagOn(thread) === 'judge'

// `places` is replaced whenever the text or the threads change.
const clashesAt = cached(
  (_places: PlanState['places']) => new Map<Comparison | undefined, Map<string, Thread>>(),
)

/** An open request that cannot be carried out together with this one. */
export function rivalOf(
  { id }: Thread,
  { plan, threads, places }: PlanState,
  sinceRound?: Comparison,
): Thread | undefined {
  const known = clashesAt(places)
  if (!known.has(sinceRound)) {
    const open = threads.filter(
      (thread) => thread.state === 'open' && flagOn(thread, { sinceRound }) !== 'met',
    )
    const pairs = clashesAmong(plan, open, (thread) => places.get(thread.id))
    known.set(
      sinceRound,
      new Map(
        pairs.flatMap(([first, second]) => [
          [first.id, second],
          [second.id, first],
        ]),
      ),
    )
  }
  return known.get(sinceRound)?.get(id)
}
