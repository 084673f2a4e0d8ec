import { decidingPlan } from '../plans/projects/review-state'
import { requirePlan } from '../store/plans'
import type { ReviewServices } from './services'

/** The verdict that counts for a plan, with the plan that got it. That may be the same file in another worktree. */
export function decidingRound({ store, openPlan }: Pick<ReviewServices, 'store' | 'openPlan'>, plan: string) {
  const deciding = decidingPlan(store, requirePlan(store, plan))
  return {
    deciding,
    round: deciding.standing.rounds ? openPlan(deciding.id).review.rounds.at(-1) : undefined,
  }
}
