import type { GuestRole } from '#shared/protocol/share'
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
