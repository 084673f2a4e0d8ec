import { addTo, cached } from '../../checks/cache'
import type { Passage } from './quotes'

const pieceLength = 32

/** The text cut into pieces of one length, with the offsets that each stands at. */
const piecesOf = cached(({ text }: Passage) => {
  const pieces = new Map<string, number[]>()
  for (let at = 0; at + pieceLength <= text.length; at += pieceLength)
    addTo(pieces, text.slice(at, at + pieceLength), at)
  return pieces
})

/**
 * Where some words first stand, and whether they stand again. Reading the whole text for each of a round's threads
 * would cost the square of its size.
 */
export function occurrence(passage: Passage, words: string): { at: number; again: boolean } {
  const { text } = passage
  if (words.length < 2 * pieceLength) {
    const at = text.indexOf(words)
    return { at, again: at !== -1 && text.includes(words, at + 1) }
  }
  const pieces = piecesOf(passage)
  const found: number[] = []
  // However a copy lies across the cuts, it holds every piece between them. The rarest of those says where to look.
  for (let shift = 0; shift < pieceLength; shift++) {
    let rarest: { offsets: number[]; within: number } | undefined
    for (let within = shift; within + pieceLength <= words.length; within += pieceLength) {
      const offsets = pieces.get(words.slice(within, within + pieceLength)) ?? []
      if (!rarest || offsets.length < rarest.offsets.length) rarest = { offsets, within }
      if (offsets.length <= 1) break
    }
    let copies = 0
    for (const offset of rarest?.offsets ?? []) {
      const at = offset - (rarest?.within ?? 0)
      if (at < 0 || !text.startsWith(words, at)) continue
      found.push(at)
      if (++copies === 2) break
    }
  }
  return { at: found.length > 0 ? Math.min(...found) : -1, again: found.length > 1 }
}
