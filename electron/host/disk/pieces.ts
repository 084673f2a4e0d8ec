import * as Y from 'yjs'
import type { Range } from '#shared/plan/text'
import { textOf } from '#shared/review/documents'

/** Characters with consecutive Yjs ids. */
export interface Piece extends Y.ID {
  text: string
}

export const charactersOf = (item: Y.Item | null) =>
  item?.content instanceof Y.ContentString ? item.content.str : ''

export const holds = (id: Y.ID | null) => (piece: Piece) =>
  id?.client === piece.client && id.clock >= piece.clock && id.clock < piece.clock + piece.text.length

export const covers = ({ id, length }: Y.Item, { client, clock }: Y.ID) =>
  id.client === client && clock >= id.clock && clock < id.clock + length

/** What others put between the characters that it was typed between. Its typist had seen none of that. */
export function unseenBy(item: Y.Item): Y.Item[] {
  const unseen: Y.Item[] = []
  for (let next = item.right; next && !Y.compareIDs(next.id, item.rightOrigin); next = next.right)
    unseen.push(next)
  for (let next = item.left; next && !Y.compareIDs(next.lastId, item.origin); next = next.left)
    unseen.push(next)
  return unseen
}

/** Whether only deleted text lies between an item and the piece after it. */
export function precedes(item: Y.Item, piece: Piece): boolean {
  for (let next = item.right; next; next = next.deleted ? next.right : null)
    if (covers(next, piece)) return true
  return false
}

/** The characters in each range. The ranges must be in order. */
export function piecesIn(doc: Y.Doc, ranges: Range[]) {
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

/** Where a piece is now. The range is empty if it was deleted. */
export function rangeOf(doc: Y.Doc, { client, clock, text }: Piece): Range {
  const offset = (at: number, side: number) => {
    const position = new Y.RelativePosition(null, null, Y.createID(client, at), side)
    return Y.createAbsolutePositionFromRelativePosition(position, doc, false)?.index ?? 0
  }
  return { from: offset(clock, 0), to: offset(clock + text.length - 1, -1) }
}

/** What a transaction deleted between two neighbours that it left. Call this before its observers have run. */
export function gapsOf(transaction: Y.Transaction) {
  const gaps: { left: Y.Item | null; right: Y.Item | null; text: string; items: Y.Item[] }[] = []
  const visited = new Set<Y.Item>()
  Y.iterateDeletedStructs(transaction, transaction.deleteSet, (item) => {
    if (!(item instanceof Y.Item) || visited.has(item)) return
    let first: Y.Item = item
    while (first.left?.deleted) first = first.left
    const items: Y.Item[] = []
    let right: Y.Item | null = first
    for (; right?.deleted; right = right.right) {
      visited.add(right)
      items.push(right)
    }
    gaps.push({ left: first.left, right, items, text: items.map(charactersOf).join('') })
  })
  return gaps
}
