import type { Stance } from '#shared/review/model'
import type { OpenPlan } from '../plans/open-plan'
import type { Store } from '../store/database'
import { records } from '../store/records'

/** Revoking a link takes back the approvals that came through it, but not the objections. Expiry takes back nothing. */
export const isRevokedApproval = (store: Store, { stance, by: { invite } }: Stance) =>
  stance === 'approve' &&
  !!invite &&
  !records(store, 'invite').get(invite) &&
  !records(store, 'expired-invite').get(invite)

export function dropRevokedApprovals(store: Store, plan: OpenPlan): void {
  const revoked = [...plan.maps.stances].filter(([, stance]) => isRevokedApproval(store, stance))
  if (revoked.length > 0)
    plan.tidyReview(({ stances }) => revoked.forEach(([person]) => stances.delete(person)))
}
