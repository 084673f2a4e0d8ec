import { nanoid } from 'nanoid'
import * as Y from 'yjs'
import { insertAt, type TextChange } from '#shared/plan/text'
import { createAnchor } from '#shared/review/anchors'
import { changeText } from '#shared/review/documents'
import type { Conflict } from '#shared/review/model'
import { remembered } from '../../project/remembered'
import type { Store } from '../store/database'
import { records } from '../store/records'
import { landed } from './merge'
import {
  adjoins,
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
  /** The id of the conflict that it has or would have. */
  id: string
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
const rememberedSpots = 50_000

/** Someone who has not paused for this long has not yet noticed that their words were replaced. */
const noticeMs = 1000

const runTogether = (first: string, second: string) => /^\S\S$/.test(first.slice(-1) + second.slice(0, 1))

/**
 * Edits that were on their way, or on a disconnected client, when an outside write replaced the same words. The merge
 * could not see them, and Yjs would blend them with the new words. Their ids give them away: whoever has seen a
 * deletion never types inside it, and does not delete it again.
 */
export class LateTyping {
  readonly #doc: Y.Doc
  readonly #stored: ReturnType<typeof records<Spot[]>>
  /** Read from the store when first needed. */
  #spots?: Spot[]
  readonly #hit = new Map<Spot, Late>()
  /** When each client last typed. */
  readonly #typedAt = new Map<number, number>()
  /** All that the update in hand deletes. Its transaction leaves out what was deleted already. */
  #named?: Deletions

  constructor(store: Store, plan: string, doc: Y.Doc, ownOrigin: unknown) {
    this.#doc = doc
    this.#stored = records(store, `replaced/${plan}`)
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
    return this.#hit.size > 0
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
  expect(fork: Y.Doc, changes: TextChange[], conflicts: (Conflict | undefined)[]): void {
    const marks = landed(changes).map(({ from, insert }) => insertAt(from, insert ? '' : '_'))
    changeText(fork, marks, 'disk')
    const marked = landed(changes.map((change) => ({ ...change, insert: change.insert || '_' })))
    const fresh = piecesIn(fork, marked)
    const unmark = marked.filter((_, index) => marks[index]?.insert).map((at) => ({ ...at, insert: '' }))
    changeText(fork, unmark, 'disk')
    const spots = piecesIn(this.#doc, changes).map((pieces, index): Spot => {
      const [piece] = fresh[index] ?? []
      const id = conflicts[index]?.id ?? nanoid()
      return marks[index]?.insert ? { id, pieces, marker: piece } : { id, pieces, added: piece }
    })
    this.#stored.set(nanoid(), spots)
    for (const key of this.#stored.keys().slice(0, -rememberedWrites)) this.#stored.delete(key)
    this.#spots = this.#spots && [...spots, ...this.#spots].slice(0, rememberedSpots)
  }

  /** Takes the late edits back in a fork, and gives them as conflicts. Call `forget` once that is stored. */
  withdraw(fork: Y.Doc): Conflict[] {
    for (const piece of [...this.#hit.values()].flatMap(({ typed }) => typed))
      changeText(fork, [{ ...rangeOf(fork, piece), insert: '' }], 'disk')
    return [...this.#hit].map(([{ id, pieces, added, marker }, { before, after }]) => {
      const place = added ?? marker
      const { from, to } = place ? rangeOf(fork, place) : { from: 0, to: 0 }
      changeText(fork, [insertAt(from, before), insertAt(to, after)], 'disk')
      return {
        id,
        anchor: createAnchor(fork, { from, to: to + before.length + after.length }),
        ours: pieces.map(({ text }) => text).join(''),
        theirs: before + (added?.text ?? '') + after,
        at: Date.now(),
      }
    })
  }

  forget(): void {
    this.#hit.clear()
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

  /** Keystrokes that go on from words that have just been replaced belong with those words. */
  #typesOn(item: Y.Item, typed: Piece) {
    const pause = Date.now() - (this.#typedAt.get(typed.client) ?? -Infinity)
    this.#typedAt.set(typed.client, Date.now())
    if (pause >= noticeMs) return false
    const previous = Y.createID(typed.client, typed.clock - 1)
    if (!this.waiting && !Y.getItem(this.#doc.store, previous).deleted) return false
    const spot = this.#known.find(({ pieces }) => pieces.some(holds(previous)))
    const near = spot && [spot.added ?? spot.marker, ...(this.#hit.get(spot)?.typed ?? [])]
    if (!spot || !near?.some((piece) => piece && adjoins(item, piece))) return false
    spot.pieces.splice(spot.pieces.findIndex(holds(previous)) + 1, 0, typed)
    this.#lateAt(spot).typed.push(typed)
    return true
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
      const { added, pieces } = spot
      if (!added || !clients.has(added.client)) continue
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
