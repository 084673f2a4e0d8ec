import { readReview } from '#shared/review/documents'
import { decidingPlan } from '../plans/projects/review-state'
import { requirePlan } from '../store/plans'
import { StoredDoc } from '../store/stored-doc'
import type { ReviewServices } from './services'

/** The verdict that counts for a plan, with the plan that got it. That may be the same file in another worktree. */
export function decidingRound({ store, openPlan }: Pick<ReviewServices, 'store' | 'openPlan'>, plan: string) {
  const deciding = decidingPlan(store, requirePlan(store, plan))
  if (!deciding.standing.rounds) return { deciding, round: undefined }
  // Another worktree may be gone, so its plan is not opened.
  const review =
    deciding.id === plan ? openPlan(plan).review : readReview(new StoredDoc(store, deciding.id, 'review').doc)
  return { deciding, round: review.rounds.at(-1) }
}
