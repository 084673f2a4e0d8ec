import * as Y from 'yjs'
import { insertAt, type TextChange } from '#shared/plan/text'
import { changeText } from '#shared/review/documents'
import type { SetAside } from '#shared/review/model'
import { remembered } from '../../project/remembered'
import type { Store } from '../store/database'
import { records } from '../store/records'
import { landed } from './merge'
import { changePassages, passagesIn, passagesOf } from './notices'
import { differs, runTogether } from './words'
import { typeOn } from './typing-on'
import {
  precedes,
  charactersOf,
  covers,
  gapsOf,
  holds,
  piecesIn,
  rangeOf,
  unseenBy,
  type Piece,
} from './pieces'

/** Words that an outside write replaced. */
interface Spot {
  /** The passage and the notice that it has or would have. */
  id: string
  notice: Omit<SetAside, 'passages'>
  /** The id that the next keystroke will have, for each person whose latest typing is in the old words. */
  next: Y.ID[]
  /** The old words, as someone who has not heard of the write sees them. */
  pieces: Piece[]
  /** The new words, if there are any. */
  added?: Piece
  /** In their absence, a deleted character. Only someone who has not heard of the write types before it. */
  marker?: Piece
}

/** What arrived late at a spot: typing that is still in the text, and what was deleted on each side of it. */
interface Late {
  typed: Piece[]
  before: string
  after: string
}

type Deletions = Y.Transaction['deleteSet']

const rememberedWrites = 10

const wordsOf = ({ pieces }: Pick<Spot, 'pieces'>) => pieces.map(({ text }) => text).join('')

const isSpacing = (spot: Spot) => !differs(wordsOf(spot), spot.added?.text ?? '')

function placeOf(doc: Y.Doc, { added, marker }: Spot) {
  const piece = added ?? marker
  return piece ? rangeOf(doc, piece) : { from: 0, to: 0 }
}

/**
 * Edits that were on their way, or on a disconnected client, when an outside write replaced the same words. The merge
 * could not see them, and Yjs would blend them with the new words. Their ids give them away: whoever has seen a
 * deletion never types inside it, and does not delete it again. Such edits are set aside with the old words. But a
 * person's very next keystroke at words of their own stays in the text, whether or not they had seen the write.
 */
export class LateTyping {
  readonly #doc: Y.Doc
  readonly #stored: ReturnType<typeof records<Spot[]>>
  /** Read from the store when first needed. */
  #spots?: Spot[]
  readonly #hit = new Map<Spot, Late>()
  /** Spots where someone has typed on, with that keystroke. */
  readonly #typedOn = new Map<Spot, Piece>()
  /** All that the update in hand deletes. Its transaction leaves out what was deleted already. */
  #named?: Deletions

  constructor(store: Store, plan: string, doc: Y.Doc, ownOrigin: unknown) {
    this.#doc = doc
    this.#stored = records(store, `spots/${plan}`)
    doc.on('beforeObserverCalls', (transaction) => {
      const { local, beforeState, afterState } = transaction
      if (local || transaction.origin === ownOrigin) return
      store.attempt(() => {
        for (const [client, end] of afterState)
          for (let clock = beforeState.get(client) ?? 0; clock < end;) {
            const item: Y.AbstractStruct = Y.getItem(doc.store, Y.createID(client, clock))
            if (item instanceof Y.Item && !item.deleted) this.#inspectTyping(item)
            clock = item.id.clock + item.length
          }
        this.#inspectDeletions(transaction)
      })
    })
  }

  get waiting(): boolean {
    return this.#hit.size + this.#typedOn.size > 0
  }

  /** Applies a client's update. */
  receive(update: Uint8Array, origin: unknown): void {
    this.#named = Y.decodeUpdate(update).ds
    try {
      Y.applyUpdate(this.#doc, update, origin)
    } finally {
      this.#named = undefined
    }
  }

  /** Notes what `changes` replace. They are in the fork, and not yet in the document. */
  expect(fork: Y.Doc, notice: Spot['notice'], changes: TextChange[], ids: string[]): void {
    const marks = landed(changes).map(({ from, insert }) => insertAt(from, insert ? '' : '_'))
    changeText(fork, marks, 'disk')
    const marked = landed(changes.map((change) => ({ ...change, insert: change.insert || '_' })))
    const fresh = piecesIn(fork, marked)
    const unmark = marked.filter((_, index) => marks[index]?.insert).map((at) => ({ ...at, insert: '' }))
    changeText(fork, unmark, 'disk')
    const spots = piecesIn(this.#doc, changes).map((pieces, index): Spot => {
      const [piece] = fresh[index] ?? []
      const spot = { id: ids[index] ?? '', notice, pieces, next: this.#nextOf(pieces) }
      return marks[index]?.insert ? { ...spot, marker: piece } : { ...spot, added: piece }
    })
    this.#stored.set(notice.id, spots)
    for (const key of this.#stored.keys().slice(0, -rememberedWrites)) this.#stored.delete(key)
    this.#spots = undefined
  }

  /** Deals with what is waiting in a fork, and returns what is then set aside. Call `forget` once that is stored. */
  place(fork: Y.Doc, setAside: SetAside[]): SetAside[] {
    let notices = setAside
    for (const piece of [...this.#hit.values()].flatMap(({ typed }) => typed))
      changeText(fork, [{ ...rangeOf(fork, piece), insert: '' }], 'disk')
    for (const [spot, { before, after, typed }] of this.#hit) {
      const { from, to } = placeOf(fork, spot)
      changeText(fork, [insertAt(from, before), insertAt(to, after)], 'disk')
      const passage = passagesIn(fork)(
        spot.id,
        { from, to: to + before.length + after.length },
        wordsOf(spot),
      )
      notices = changePassages(notices, (each) => (each.id === spot.id ? [] : each))
      spot.next = this.#nextOf(typed)
      if (!differs(passage.ours, passage.anchor.quote)) continue
      const others = notices.find(({ id }) => id === spot.notice.id)?.passages ?? []
      notices = [
        ...notices.filter(({ id }) => id !== spot.notice.id),
        { ...spot.notice, passages: [...others, passage] },
      ]
    }
    for (const [spot, keystroke] of this.#typedOn) {
      const passage = passagesOf(notices).find(({ id }) => id === spot.id)
      const own = spot.pieces.filter(({ client }) => client === keystroke.client)
      const latest = own.reduce((one, other) => (other.clock > one.clock ? other : one), own[0] as Piece)
      const caret = wordsOf({ pieces: spot.pieces.slice(0, spot.pieces.indexOf(latest) + 1) }).length
      const parts = typeOn(fork, {
        old: wordsOf(spot),
        caret,
        place: placeOf(fork, spot),
        keystroke,
        passage,
      })
      notices = changePassages(notices, (each) => (each === passage ? parts : each))
    }
    this.#keep(
      this.#known.filter((spot) => !this.#typedOn.has(spot)),
      [...this.#hit.keys(), ...this.#typedOn.keys()],
    )
    return notices.toSorted((a, b) => a.at - b.at)
  }

  forget(): void {
    this.#hit.clear()
    this.#typedOn.clear()
    this.#spots = undefined
  }

  /** Typing at words that are back is ordinary typing. */
  putBack(ids: string[]): void {
    const back = this.#known.filter(({ id }) => ids.includes(id))
    this.#keep(
      this.#known.filter((spot) => !back.includes(spot)),
      back,
    )
    this.#spots = undefined
  }

  /** Stores again the writes that these spots belong to. */
  #keep(spots: Spot[], changed: Spot[]) {
    for (const id of new Set(changed.map(({ notice }) => notice.id)))
      this.#stored.set(
        id,
        spots.filter(({ notice }) => notice.id === id),
      )
  }

  #nextOf(pieces: Piece[]) {
    const clients = new Set(pieces.map(({ client }) => client))
    const { store } = this.#doc
    return [...clients].flatMap((client) => {
      const latest = store.clients.get(client)?.findLast(({ deleted }) => !deleted)
      const isHere = latest instanceof Y.Item && pieces.some(holds(latest.lastId))
      return isHere ? Y.createID(client, Y.getState(store, client)) : []
    })
  }

  get #known() {
    return (this.#spots ??= this.#stored.all().reverse().flat())
  }

  #isNamed({ client, clock }: Y.ID, offset = 0) {
    return this.#named !== undefined && Y.isDeleted(this.#named, Y.createID(client, clock + offset))
  }

  /** Notes that the update in hand is late for this spot, and takes from its old words what the update deletes. */
  #lateAt(spot: Spot): Late {
    spot.pieces = spot.pieces.flatMap((piece) => {
      const flags = piece.text.split('').map((_, offset) => (this.#isNamed(piece, offset) ? ' ' : 'x'))
      return [...flags.join('').matchAll(/x+/g)].map(({ index, 0: { length } }) => ({
        client: piece.client,
        clock: piece.clock + index,
        text: piece.text.slice(index, index + length),
      }))
    })
    return remembered(this.#hit, spot, () => ({ typed: [], before: '', after: '' }))
  }

  #inspectTyping(item: Y.Item) {
    const typed: Piece = { client: item.id.client, clock: item.id.clock, text: charactersOf(item) }
    if (this.#typesOn(item, typed)) return
    const unseen = unseenBy(item)
    const stranded = item.rightOrigin !== null && Y.getItem(this.#doc.store, item.rightOrigin).deleted
    if (unseen.length === 0 && !stranded && !this.waiting) return
    // With the character that it was typed before gone, it may run into words that came later.
    if (stranded && item.next && runTogether(charactersOf(item), charactersOf(item.next)))
      unseen.push(item.next)
    for (const spot of this.#known) {
      if (this.#typedOn.has(spot) || isSpacing(spot)) continue
      const { pieces, added, marker } = spot
      const theirs = added?.text ?? ''
      const index = pieces.findIndex(holds(item.rightOrigin))
      const next = pieces[index]
      if (next && item.rightOrigin) {
        const cut = item.rightOrigin.clock - next.clock
        if (index === 0 && cut === 0 && !runTogether(typed.text, theirs)) continue
        const head = cut > 0 ? [{ ...next, text: next.text.slice(0, cut) }] : []
        pieces.splice(index, 1, ...head, typed, {
          ...next,
          clock: next.clock + cut,
          text: next.text.slice(cut),
        })
      } else if (added && unseen.some(({ id, deleted }) => !deleted && holds(id)(added))) {
        const apart = theirs.startsWith('\n') || /.\n+$/.test(typed.text.slice(-9))
        if (pieces.length === 0 && apart) continue
        pieces.push(typed)
      } else if (marker && unseen.some((other) => covers(other, marker))) {
        if (!runTogether(pieces.at(-1)?.text ?? '', typed.text)) continue
        pieces.push(typed)
      } else continue
      this.#lateAt(spot).typed.push(typed)
      return
    }
  }

  #typesOn(item: Y.Item, typed: Piece) {
    const spot = this.#known.find(({ next, added, marker, pieces }) => {
      const piece = added ?? marker
      if (!piece || !next.some((id) => Y.compareIDs(id, item.id)) || pieces.some(holds(item.rightOrigin)))
        return false
      return precedes(item, piece) || Y.compareIDs(item.origin, marker ?? null)
    })
    if (spot) this.#typedOn.set(spot, typed)
    return spot !== undefined
  }

  /** A late deletion leaves the new words behind: without the space beside them, or without the passage around them. */
  #inspectDeletions(transaction: Y.Transaction) {
    const gaps = gapsOf(transaction)
    if (!gaps.some(({ text }) => /\s/.test(text))) return
    const key = (client = 0, clock = 0) => `${client} ${clock}`
    const ending = new Map(gaps.map((gap) => [key(gap.right?.id.client, gap.right?.id.clock), gap]))
    const starting = new Map(gaps.map((gap) => [key(gap.left?.id.client, gap.left?.lastId.clock), gap]))
    const clients = new Set(gaps.flatMap(({ left, right }) => [left?.id.client, right?.id.client]))
    for (const spot of this.#known) {
      const { added, marker, pieces } = spot
      const around = marker && gaps.find(({ items }) => items.some((item) => covers(item, marker)))
      const closes = around && runTogether(charactersOf(around.left), charactersOf(around.right))
      // The write took the space on one side of the old words, and this takes the other.
      if (
        closes &&
        /^\s+$/.test(around.text) &&
        pieces.some((id) => this.#isNamed(id, id.text.length >> 1))
      ) {
        this.#lateAt(spot).before += around.text
        around.text = ''
      }
      if (!added || !clients.has(added.client) || isSpacing(spot)) continue
      const before = ending.get(key(added.client, added.clock))
      const last = Y.createID(added.client, added.clock + added.text.length - 1)
      const after = starting.get(key(last.client, last.clock))
      const gap = before ?? after
      if (!gap) continue
      const joins = runTogether(charactersOf(gap.left), charactersOf(gap.right))
      // The rest of what it deletes was gone already: the old words, or the new words' other neighbour.
      const { store } = this.#doc
      const beyond = before ? Y.getItem(store, last).right?.id : Y.getItem(store, added).left?.lastId
      const deletesAgain = [...pieces, beyond].some((id) => id && this.#isNamed(id))
      if (!(before && after) && !(joins && deletesAgain)) continue
      const late = this.#lateAt(spot)
      late.before = (before?.text ?? '') + late.before
      late.after += after?.text ?? ''
      // A gap between two spots is put back once.
      if (before) before.text = ''
      if (after) after.text = ''
    }
  }
}
