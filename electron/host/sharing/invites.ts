import type { Store } from '../store/database'
import type { RecordValue } from '../store/record-kinds'
import { records } from '../store/records'

export type StoredInvite = RecordValue<'invite'>

export const storedInvites = (store: Store) => records(store, 'invite')

/** An invite that was stored with no label goes by its id. */
export const labelOf = ({ id, label }: StoredInvite) => label ?? `Link ${id.slice(0, 6)}`

/** A label that no other invite has: the wanted one, numbered if need be, or else "Link 1", "Link 2"… */
export function freeLabel(others: StoredInvite[], wanted?: string): string {
  const taken = new Set(others.map(labelOf))
  for (let number = 1; ; number++) {
    const label = !wanted ? `Link ${number}` : number === 1 ? wanted : `${wanted} (${number})`
    if (!taken.has(label)) return label
  }
}

/** Where the store keeps an invite's copy of a review. */
export const guestRoomOf = (invite: string) => `guests/${invite}` as const

/** The ids of the invites that ran to their end. Any other that is no longer stored was revoked. */
export const expiredInvites = (store: Store) => records(store, 'expired-invite')
