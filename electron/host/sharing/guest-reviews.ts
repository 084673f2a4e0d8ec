import type * as Y from 'yjs'
import type { FileStatus } from '#shared/protocol/plans'
import type { GuestView } from '../plans/guest-view'
import type { Access } from '../server/client'
import type { Store } from '../store/database'
import { StoredDoc } from '../store/stored-doc'
import { statusForGuests } from './beginning'
import { GuestReview } from './guest-review'
import { guestRoomOf, storedInvites } from './invites'
import { sinceInvite, type SinceInvite } from './since-invite'

/**
 * A plan's review as its guests read it: a copy for each invite that has a beginning or shares code, and one for all
 * other invites.
 */
export class GuestReviews implements GuestView {
  readonly #store: Store
  readonly #plan: string
  readonly #docs: { text: Y.Doc; review: Y.Doc }
  readonly #byInvite = new Map<string, GuestReview>()
  #whole?: GuestReview

  constructor(store: Store, plan: string, docs: { text: Y.Doc; review: Y.Doc }) {
    this.#store = store
    this.#plan = plan
    this.#docs = docs
    this.followInvites()
  }

  /** An invite's copy is kept up even with no guest connected, since a new thread is requoted from the text as it is then. */
  followInvites(): void {
    const invites = storedInvites(this.#store).all()
    for (const [invite, copy] of this.#byInvite)
      if (!invites.some(({ id }) => id === invite) && this.#byInvite.delete(invite)) copy.close()
    for (const { id, plans, beginnings, files } of invites) {
      const beginning = beginnings?.[this.#plan]
      if (!plans.includes(this.#plan) || !(beginning || files) || this.#byInvite.has(id)) continue
      const since = beginning && sinceInvite(id, beginning, this.#docs.text)
      this.#byInvite.set(id, this.#open(guestRoomOf(id), since, files))
    }
  }

  roomFor({ person, beginnings, files }: Access) {
    if (beginnings || files) return this.#byInvite.get(person.invite ?? '')?.room
    return (this.#whole ??= this.#open('guests')).room
  }

  statusFor({ beginnings }: Access, status: FileStatus) {
    return statusForGuests(status, beginnings?.[this.#plan])
  }

  threadsFor(invite = '') {
    return this.#byInvite.get(invite)?.threads
  }

  close(): void {
    for (const copy of [this.#whole, ...this.#byInvite.values()]) copy?.close()
  }

  #open(room: `guests${string}`, since?: SinceInvite, files?: string[]) {
    const copy = new StoredDoc(this.#store, this.#plan, room)
    return new GuestReview(this.#store, copy, this.#docs.review, since, files)
  }
}
