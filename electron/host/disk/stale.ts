import { applyChanges } from '#shared/plan/text'
import type { Write } from './bases'
import { mergeTexts } from './merge'
import { undoPatches, type Patch } from './patches'

/** Scripts without spaces go by the character. */
const word = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}]{1,16}/gu

/** A text with more than this share of new word pairs is another plan in the same file. */
const newPlanShare = 0.85

/** Measures what a written text has that a base lacks, in pairs of neighbouring words, so that order counts. */
class Novelty {
  size = 0
  readonly #surplus = new Map<string, number>()

  /** The base becomes the text before these patches. */
  undo(patches: Patch[]) {
    for (const [, before, after] of patches) {
      this.#count(after, 1)
      this.#count(before, -1)
    }
  }

  #count(passage: string, change: 1 | -1) {
    let previous = ''
    for (const next of [...(passage.match(word) ?? []), '']) {
      const pair = `${previous}\0${next}`
      const surplus = this.#surplus.get(pair) ?? 0
      this.#surplus.set(pair, surplus + change)
      this.size += Math.max(0, surplus + change) - Math.max(0, surplus)
      previous = next
    }
  }
}

/**
 * How many of the file's latest writes an outside writer had not read. Its base is the text that explains most of what
 * it wrote. A write that shows no sign of a person's save is taken not to have seen it, since that mistake is visible
 * and the other is not.
 *
 * `writes` has the newest first, and `toldAt` is the time of the latest verdict, which tells the agent of the edits.
 */
export function unreadWrites(written: string, patches: Patch[], writes: Write[], toldAt: number): number {
  if (writes.every(({ writer }) => writer === 'outside')) return 0
  const novelty = new Novelty()
  novelty.undo(patches)
  const newPlanAbove = (written.match(word)?.length ?? 0) * newPlanShare
  let best = novelty.size
  let unread = 0
  let carried = false
  let revised = false
  for (const [index, write] of writes.entries()) {
    novelty.undo(write.patches)
    revised ||= write.writer === 'outside'
    // Saves that an outside write carried on are the agent's to change, if this write shows a sign of that one.
    if (novelty.size < best) carried = false
    else carried ||= novelty.size > best && write.writer === 'outside'
    if (carried || novelty.size > best) continue
    best = novelty.size
    const startsAfresh = novelty.size > newPlanAbove && (revised || write.at <= toldAt)
    if (!startsAfresh) unread = index + 1
  }
  return unread
}

/**
 * The file's text without what people changed in these writes, which have the newest first. Other programs' changes
 * stay, so that a merge from it protects only people's: between programs the last writer wins, as with any file.
 */
export function withoutSaves(text: string, writes: Write[]): string {
  let result = text
  let after = text
  let before = text
  const reach = writes.findLastIndex(({ writer }) => writer === 'people') + 1
  for (const [index, { writer, patches }] of writes.slice(0, reach).entries()) {
    before = undoPatches(before, patches)
    if (writer === 'people' && writes[index + 1]?.writer === 'people') continue
    if (writer === 'people')
      result = result === after ? before : applyChanges(result, mergeTexts(after, result, before))
    after = before
  }
  return result
}
