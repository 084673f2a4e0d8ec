import type { Wait } from '#shared/protocol/agents'
import type { Round } from '#shared/review/model'
import { traitsOf } from '../../agents/waiters'
import { namesOf } from '../../project/finding/worktrees'
import type { RecordValue } from '../store/record-kinds'

export type StoredWait = RecordValue<'waits'>

/** An agent must not approve its own plan. */
export const releases = ({ verdict, scripted }: Round) => verdict !== 'approve' || !scripted

/** Whether a later round replaces a wait's verdict. A cancelled turn says nothing in place of undelivered feedback. */
export const givesWay = ({ round, delivered }: StoredWait, later: Round) =>
  delivered || later.verdict !== 'cancel' || round?.verdict === 'approve' || round?.verdict === 'cancel'

const hour = 3_600_000

/** An undelivered verdict stays until it is replayed, replaced or dismissed. */
export function hasExpired({ state }: Wait, { since, round }: StoredWait): boolean {
  const age = Date.now() - (round?.at ?? since)
  return state === 'delivered'
    ? age > hour
    : (state === 'gone' || state === 'released') && age > 7 * 24 * hour
}

export function viewOf(wait: StoredWait, state: Wait['state']): Wait {
  const {
    names = namesOf(wait.root),
    notesFollow: _notesFollow,
    after: _after,
    delivered: _delivered,
    finished: _finished,
    round,
    ...shown
  } = wait
  return {
    ...shown,
    ...names,
    ...traitsOf(wait),
    state,
    feedback: state === 'undelivered' ? round?.feedback : undefined,
    note: state === 'undelivered' ? round?.note : undefined,
  }
}
