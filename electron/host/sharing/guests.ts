import { Refusal } from '#shared/protocol/refusal'
import type { GuestRole } from '#shared/protocol/share'
import type { Hello } from '#shared/protocol/tunnel'
import type { Person } from '#shared/review/model'
import { sha256 } from '../../system/sha256'
import type { Store } from '../store/database'
import { records } from '../store/records'

/** White initials can be read on each. None is the owner's blue. */
export const colors = ['#7a3fc4', '#b8430f', '#0d7a6b', '#b52a70', '#59700b', '#0e6f99', '#8a5a12', '#5b55c9']

const maxPeoplePerInvite = 200

const folded = (name: string) => name.normalize('NFKC').toLowerCase()

/** The people who came by the invites that are still live. */
export const guestBook = (store: Store) => records(store, 'guest')

/** Who a guest is. Their id follows from a secret of their own, and no two people go by one name. */
export function identify(
  store: Store,
  owner: Person,
  invite: { id: string; role: GuestRole },
  { identity, name }: Hello,
): Person {
  const id = sha256(`${invite.id}:${identity}`).slice(0, 20)
  const book = guestBook(store)
  const known = book.get(id)
  if (known) return { ...known, role: invite.role }

  const others = book.all()
  if (others.filter((other) => other.invite === invite.id).length >= maxPeoplePerInvite)
    throw new Refusal(`${maxPeoplePerInvite} people have used this link. Ask for a new one.`)
  const typed =
    name
      .replace(/\s+/g, ' ')
      .replace(/[\p{C}\p{Default_Ignorable_Code_Point}]/gu, '')
      .trim()
      .slice(0, 40) || 'Guest'
  const taken = new Set([owner, ...others].map((person) => folded(person.name)))
  let unique = typed
  for (let number = 2; taken.has(folded(unique)); number++) unique = `${typed} (${number})`
  const guest = { id, name: unique, color: colors[others.length % colors.length] ?? '', invite: invite.id }
  book.set(id, guest)
  return { ...guest, role: invite.role }
}
