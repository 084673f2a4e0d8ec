import type * as Y from 'yjs'
import { reviewMaps } from '#shared/review/documents'
import type { Thread } from '#shared/review/model'
import { Room } from '../server/room'
import type { Store } from '../store/database'
import type { StoredDoc } from '../store/stored-doc'
import { roundForGuests, tellsOfCode, threadForGuests, waiversForGuests } from './for-guests'
import type { SinceInvite } from './since-invite'

/** Brings these keys of a copy up to date, writing only those that differ. */
function mirror<Value>(
  from: Pick<Y.Map<Value>, 'get'>,
  to: Y.Map<Value>,
  keys: Iterable<string>,
  shown: (value: Value, known?: Value) => Value | undefined = (value) => value,
) {
  for (const key of keys) {
    const value = from.get(key)
    const wanted = value === undefined ? undefined : shown(value, to.get(key))
    if (wanted === undefined) to.delete(key)
    else if (JSON.stringify(wanted) !== JSON.stringify(to.get(key))) to.set(key, wanted)
  }
}

const same = <Value>(value: Value) => value

const everything: SinceInvite = { thread: same, round: same, waiver: same, stance: same }

/**
 * The review as guests may read it, in a room of its own. It is stored, because guests keep their copy for working
 * offline, and a document that was made afresh would not replace what theirs holds.
 */
export class GuestReview {
  readonly room: Room
  readonly #review: Y.Doc
  readonly #since: SinceInvite
  /** The files from which quoted code is kept. */
  readonly #files: readonly string[]
  readonly #copy: StoredDoc
  readonly #stopFollowing: () => void
  /** The keys, in any of the review's maps, that the copy may be behind on. */
  readonly #behind = new Set<string>()

  constructor(
    store: Store,
    copy: StoredDoc,
    review: Y.Doc,
    since = everything,
    files: readonly string[] = [],
  ) {
    this.#review = review
    this.#since = since
    this.#files = files
    this.#copy = copy
    this.room = new Room(this.#copy.doc)
    for (const doc of [review, this.#copy.doc])
      for (const map of Object.values(reviewMaps(doc))) for (const key of map.keys()) this.#behind.add(key)
    // The review has its change already, so a full disk must not fail it. The next change tries again.
    const catchUp = () => store.attempt(() => this.#catchUp())
    const noteKeys = review.on('afterTransaction', ({ changed }) => {
      for (const keys of changed.values()) for (const key of keys) if (key !== null) this.#behind.add(key)
    })
    review.on('update', catchUp)
    this.#stopFollowing = () => {
      review.off('afterTransaction', noteKeys)
      review.off('update', catchUp)
    }
    catchUp()
  }

  get threads(): Y.Map<Thread> {
    return reviewMaps(this.#copy.doc).threads
  }

  close(): void {
    this.#stopFollowing()
    this.room.close()
    this.#copy.doc.destroy()
  }

  #catchUp() {
    const keys = this.#behind
    const from = reviewMaps(this.#review)
    const since = this.#since
    const shared = [...from.waivers.values()].flatMap((waiver) => since.waiver(waiver) ?? [])
    const waivers = new Map(waiversForGuests(shared).map((each) => [each.key, each]))
    this.#copy.commit((fork) => {
      const to = reviewMaps(fork)
      fork.transact(() => {
        mirror(from.threads, to.threads, keys, (thread, known) =>
          tellsOfCode(thread) ? undefined : since.thread(threadForGuests(thread, this.#files), known),
        )
        mirror(from.rounds, to.rounds, keys, (whole) => {
          const round = since.round(whole, from.threads, to.threads)
          return round && roundForGuests(round, from.threads, this.#files)
        })
        mirror(waivers, to.waivers, [...waivers.keys(), ...to.waivers.keys()])
        mirror(from.stances, to.stances, keys, since.stance)
        mirror(from.view, to.view, keys)
      })
    }, this)
    keys.clear()
  }
}
