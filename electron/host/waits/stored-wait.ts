import type { Wait } from '#shared/protocol/agents'
import type { Round } from '#shared/review/model'
import { traitsOf, type WaiterTraits } from '../../agents/waiters'
import { namesOf } from '../../project/finding/worktrees'

/** A wait as the store keeps it. Whether its agent is still there is known only to the running host. */
export interface StoredWait extends Omit<
  Wait,
  'state' | 'feedback' | 'project' | 'worktree' | keyof WaiterTraits
> {
  /** Taken at the start, since a worktree may be removed. Waits of release 0.2.0 have none. */
  names?: Pick<Wait, 'project' | 'worktree'>
  /** How many rounds the plan had when the wait began. Only a later one answers it. */
  after: number
  round?: Round
  delivered?: boolean
  /** It was delivered without the notes of its approval. */
  notesFollow?: boolean
  /** The notes of its approval have been passed on. */
  finished?: boolean
}

/** An agent must not approve its own plan. */
export const releases = ({ verdict, scripted }: Round) => verdict !== 'approve' || !scripted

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
  }
}
