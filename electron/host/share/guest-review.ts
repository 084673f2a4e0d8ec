import type * as Y from 'yjs'
import { reviewMaps } from '#shared/review/documents'
import { Room } from '../sockets/room'
import type { Store } from '../store/database'
import { StoredDoc } from '../store/stored-doc'
import { roundForGuests, threadForGuests, waiverForGuests } from './for-guests'

/** Brings these keys of a copy up to date, writing only those that differ. */
function mirror<Value>(
  from: Pick<Y.Map<Value>, 'get'>,
  to: Y.Map<Value>,
  keys: Iterable<string>,
  shown = (value: Value) => value,
) {
  for (const key of keys) {
    const value = from.get(key)
    const wanted = value === undefined ? undefined : shown(value)
    if (wanted === undefined) to.delete(key)
    else if (JSON.stringify(wanted) !== JSON.stringify(to.get(key))) to.set(key, wanted)
  }
}

/**
 * The review as guests may read it, in a room of its own. It is stored, because guests keep their copy for working
 * offline, and a document that was made afresh would not replace what theirs holds.
 */
export class GuestReview {
  readonly room: Room
  readonly #review: Y.Doc
  readonly #copy: StoredDoc
  /** The keys, in any of the review's maps, that the copy may be behind on. */
  readonly #behind = new Set<string>()

  constructor(store: Store, plan: string, review: Y.Doc) {
    this.#review = review
    this.#copy = new StoredDoc(store, plan, 'guests')
    this.room = new Room(this.#copy.doc)
    for (const doc of [review, this.#copy.doc])
      for (const map of Object.values(reviewMaps(doc))) for (const key of map.keys()) this.#behind.add(key)
    // The review has its change already, so a full disk must not fail it. The next change tries again.
    const catchUp = () => store.attempt(() => this.#catchUp())
    review.on('afterTransaction', ({ changed }) => {
      for (const keys of changed.values()) for (const key of keys) if (key !== null) this.#behind.add(key)
    })
    review.on('update', catchUp)
    catchUp()
  }

  close(): void {
    this.room.close()
    this.#copy.doc.destroy()
  }

  #catchUp() {
    const keys = this.#behind
    const from = reviewMaps(this.#review)
    const waivers = new Map([...from.waivers.values()].map(waiverForGuests).map((each) => [each.key, each]))
    this.#copy.commit((fork) => {
      const to = reviewMaps(fork)
      fork.transact(() => {
        mirror(from.threads, to.threads, keys, threadForGuests)
        mirror(from.rounds, to.rounds, keys, (round) => roundForGuests(round, from.threads))
        mirror(waivers, to.waivers, [...waivers.keys(), ...to.waivers.keys()])
        mirror(from.stances, to.stances, keys)
        mirror(from.view, to.view, keys)
      })
    }, this)
    keys.clear()
  }
}
