import type { GuestRole } from '#shared/protocol/share'
import type { Stance } from '#shared/review/model'
import type { Store } from '../store/database'
import { records } from '../store/records'

export interface StoredInvite {
  id: string
  secret: string
  link: string
  role: GuestRole
  plans: string[]
  expires: number
  /** The relay's origin, or nothing for the local network. */
  relay?: string
  keepHost: boolean
}

export const storedInvites = (store: Store) => records<StoredInvite>(store, 'invite')

/** The ids of the invites that ran to their end. Any other that is no longer stored was revoked. */
export const expiredInvites = (store: Store) => records<true>(store, 'expired-invite')

/** Revoking a link takes back the approvals that came through it. Its objections stay, and so does all at its expiry. */
export const isRevokedApproval = (store: Store, { stance, by: { invite } }: Stance) =>
  stance === 'approve' && !!invite && !storedInvites(store).get(invite) && !expiredInvites(store).get(invite)
