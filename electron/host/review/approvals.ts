import type { Obstacle } from '#shared/protocol/review'
import type { Stance } from '#shared/review/model'
import type { OpenPlan } from '../open-plan'

/** One for each invite, so that a guest who joins under several names counts once. */
export function approvalObstacles(plan: OpenPlan, stances: Stance[], edited: boolean): Obstacle[] {
  const guests = stances.filter(({ stance, by }) => stance === 'approve' && by.role !== 'owner')
  const given = 1 + new Set(guests.map(({ by }) => by.invite)).size
  const needed = plan.settings.approvals
  if (given >= needed) return []
  const advice = edited
    ? 'Apply your requests, then ask for approval of that text.'
    : 'Each invite counts once.'
  return [
    {
      kind: 'approvals',
      message: `This text has ${given} of the ${needed} approvals that it needs. ${advice}`,
    },
  ]
}
