import type { Wait } from '#shared/protocol/agents'
import type { Round } from '#shared/review/model'

/** A wait as the store keeps it. Whether its agent is still there is known only to the running host. */
export interface StoredWait extends Omit<Wait, 'state' | 'feedback'> {
  session?: string
  /** How many rounds the plan had when the wait began. Only a later one answers it. */
  after: number
  round?: Round
  delivered?: boolean
  /** The notes of its approval have been passed on. */
  finished?: boolean
}

/** An agent must not approve its own plan. */
export const releases = ({ verdict, scripted }: Round) => verdict !== 'approve' || !scripted

const hour = 3_600_000

/** An undelivered verdict stays until it is replayed, replaced or dismissed. */
export function hasExpired({ state }: Wait, { since, round }: StoredWait): boolean {
  const age = Date.now() - (round?.at ?? since)
  return state === 'delivered' ? age > hour : state === 'gone' && age > 7 * 24 * hour
}

export function viewOf(wait: StoredWait, state: Wait['state']): Wait {
  const {
    session: _session,
    after: _after,
    delivered: _delivered,
    finished: _finished,
    round,
    ...shown
  } = wait
  return { ...shown, state, feedback: state === 'undelivered' ? round?.feedback : undefined }
}
