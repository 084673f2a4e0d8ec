import { nanoid } from 'nanoid'
import * as Y from 'yjs'
import type { Range, TextChange } from '#shared/plan/text'
import { createAnchor } from '#shared/review/anchors'
import { changeText, textOf } from '#shared/review/documents'
import type { Conflict } from '#shared/review/model'
import type { Store } from '../store/database'
import { records } from '../store/records'
import { landed } from './merge'

/** Characters with consecutive Yjs ids. */
interface Piece extends Y.ID {
  text: string
}

/** Words that an outside write replaced. */
interface Spot {
  /** The id of the conflict that it has or would have. */
  id: string
  /** The old words, as someone who has not heard of the write sees them. */
  pieces: Piece[]
  /** The new words, if there are any. */
  added?: Piece
  /** What arrived late and is still in the text. */
  late: Piece[]
}

const rememberedWrites = 10
const rememberedSpots = 50_000

/** What others put between the characters that it was typed between. Its typist had seen none of that. */
function unseenBy(item: Y.Item): Y.Item[] {
  const unseen: Y.Item[] = []
  for (let next = item.right; next && !Y.compareIDs(next.id, item.rightOrigin); next = next.right)
    unseen.push(next)
  for (let next = item.left; next && !Y.compareIDs(next.lastId, item.origin); next = next.left)
    unseen.push(next)
  return unseen
}

const holds = (id: Y.ID | null) => (piece: Piece) =>
  id?.client === piece.client && id.clock >= piece.clock && id.clock < piece.clock + piece.text.length

const lastOf = ({ client, clock, text }: Piece) => Y.createID(client, clock + text.length - 1)

const charactersOf = (item: Y.Item) => (item.content instanceof Y.ContentString ? item.content.str : '')

const runTogether = (first: string, second: string) => /^\S\S$/.test(first.slice(-1) + second.slice(0, 1))

/** The characters in each range. The ranges must be in order. */
function piecesIn(doc: Y.Doc, ranges: Range[]) {
  let item = textOf(doc)._start
  let offset = 0
  return ranges.map(({ from, to }) => {
    const pieces: Piece[] = []
    for (; item; item = item.right) {
      const characters = item.deleted ? '' : charactersOf(item)
      const start = Math.max(0, from - offset)
      const text = characters.slice(start, Math.max(0, to - offset))
      if (text) pieces.push({ client: item.id.client, clock: item.id.clock + start, text })
      if (offset + characters.length > to) break
      offset += characters.length
    }
    return pieces
  })
}

function offsetsOf(doc: Y.Doc, first: Y.ID, last: Y.ID): Range {
  const offset = (id: Y.ID, side: number) =>
    Y.createAbsolutePositionFromRelativePosition(new Y.RelativePosition(null, null, id, side), doc, false)
      ?.index ?? 0
  return { from: offset(first, 0), to: offset(last, -1) }
}

/**
 * Typing that was on its way, or on a disconnected client, when an outside write replaced the same words. The merge
 * could not see it, and Yjs would blend it with the new words. Its neighbours' ids give it away: whoever has seen a
 * deletion never types inside it.
 */
export class LateTyping {
  readonly #doc: Y.Doc
  readonly #stored: ReturnType<typeof records<Spot[]>>
  /** Read from the store when first needed, which is seldom. */
  #spots?: Spot[]
  readonly #hit = new Set<Spot>()

  constructor(store: Store, plan: string, doc: Y.Doc, ownOrigin: unknown) {
    this.#doc = doc
    this.#stored = records(store, `replaced/${plan}`)
    doc.on('beforeObserverCalls', ({ origin, local, beforeState, afterState }) => {
      if (local || origin === ownOrigin) return
      for (const [client, end] of afterState)
        for (let clock = beforeState.get(client) ?? 0; clock < end;) {
          const item: Y.AbstractStruct = Y.getItem(doc.store, Y.createID(client, clock))
          if (item instanceof Y.Item && !item.deleted) store.attempt(() => this.#inspect(item))
          clock = item.id.clock + item.length
        }
    })
  }

  get waiting(): boolean {
    return this.#hit.size > 0
  }

  /** Notes what `changes` replace. They are in the fork, and not yet in the document. */
  expect(fork: Y.Doc, changes: TextChange[], conflicts: (Conflict | undefined)[]): void {
    const fresh = piecesIn(fork, landed(changes))
    const spots = piecesIn(this.#doc, changes).map((pieces, index): Spot => {
      const [added] = fresh[index] ?? []
      return { id: conflicts[index]?.id ?? nanoid(), pieces, added, late: [] }
    })
    this.#stored.set(nanoid(), spots)
    for (const key of this.#stored.keys().slice(0, -rememberedWrites)) this.#stored.delete(key)
    this.#spots = this.#spots && [...spots, ...this.#spots].slice(0, rememberedSpots)
  }

  /** Takes the late typing out of a fork, and gives it as conflicts. Call `forget` once that is stored. */
  withdraw(fork: Y.Doc): Conflict[] {
    return [...this.#hit].map(({ id, pieces, added, late }) => {
      const ranges = late.map((piece) => offsetsOf(fork, piece, lastOf(piece)))
      const from = Math.min(...ranges.map((range) => range.from))
      const to = Math.max(from, ...ranges.map((range) => range.to))
      changeText(fork, [{ from, to, insert: '' }], 'disk')
      const anchor = createAnchor(fork, added ? offsetsOf(fork, added, lastOf(added)) : { from, to: from })
      return {
        id,
        anchor,
        ours: pieces.map(({ text }) => text).join(''),
        theirs: added?.text ?? '',
        at: Date.now(),
      }
    })
  }

  forget(): void {
    for (const spot of this.#hit) spot.late = []
    this.#hit.clear()
  }

  #inspect(item: Y.Item) {
    const unseen = unseenBy(item).filter(({ deleted }) => !deleted)
    const stranded = item.rightOrigin !== null && Y.getItem(this.#doc.store, item.rightOrigin).deleted
    if (unseen.length === 0 && !stranded && !this.waiting) return
    // With the character that it was typed before gone, it may run into words that came later.
    if (stranded && item.next && runTogether(charactersOf(item), charactersOf(item.next)))
      unseen.push(item.next)
    const typed: Piece = { client: item.id.client, clock: item.id.clock, text: charactersOf(item) }
    for (const spot of (this.#spots ??= this.#stored.all().reverse().flat())) {
      const { pieces, added } = spot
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
      } else if (unseen.some(({ id }) => added && holds(id)(added))) {
        const apart = theirs.startsWith('\n') || /.\n+$/.test(typed.text.slice(-9))
        if (pieces.length === 0 && apart) continue
        pieces.push(typed)
      } else continue
      spot.late.push(typed)
      this.#hit.add(spot)
      return
    }
  }
}
