import type { Obstacle } from '#shared/protocol/review'
import type { Stance } from '#shared/review/model'
import type { OpenPlan } from '../plans/open-plan'
import type { Store } from '../store/database'
import { isRevokedApproval } from './revoked'

interface Approvals {
  /** The approving stances that count. No others may be reported as approvals. */
  approving: Stance[]
  obstacles: Obstacle[]
}

/**
 * The approvals of the text with this hash: the owner's, one for each other signer, and one for each invite, so that a
 * guest who joins under several names counts once. `edited` says that the approver's own requests lead to that text.
 */
export function countApprovals(store: Store, plan: OpenPlan, textHash: string, edited: boolean): Approvals {
  const approving = [...plan.maps.stances.values()].filter(
    (each) =>
      each.stance === 'approve' &&
      each.textHash === textHash &&
      each.by.published !== 'reported' &&
      !isRevokedApproval(store, each),
  )
  const given = 1 + new Set(approving.flatMap(({ by }) => by.invite ?? (by.published ? by.id : []))).size
  const needed = plan.settings.approvals
  if (given >= needed) return { approving, obstacles: [] }
  const advice = edited
    ? 'Apply your requests, then ask for approval of that text.'
    : 'Each invite counts once, and so does each colleague who publishes one. To give yours first, publish it.'
  const message = `This text has ${given} of the ${needed} approvals that it needs. ${advice}`
  return { approving, obstacles: [{ kind: 'approvals', message }] }
}
