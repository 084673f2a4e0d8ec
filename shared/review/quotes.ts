import type { Range } from '../plan/text'
import { wordsOf } from './likeness'
import type { Anchor } from './model'

/** Holds a text that never changes, so that its index can be kept with it. */
export interface Passage {
  readonly text: string
}

/** Characters kept on each side of a quote. */
export const contextLength = 160
/** Words with more copies than this are told apart by position alone. */
const maxCopies = 200

export const squash = (text: string) => text.replace(/\s+/g, '')

const squashed = new WeakMap<Passage, { text: string; offsets: Uint32Array }>()

function withoutSpace(passage: Passage) {
  let found = squashed.get(passage)
  if (!found) {
    const text = squash(passage.text)
    const offsets = new Uint32Array(text.length)
    for (let at = 0, index = 0; index < text.length; at++)
      if (passage.text.charCodeAt(at) === text.charCodeAt(index)) offsets[index++] = at
    squashed.set(passage, (found = { text, offsets }))
  }
  return found
}

/** Every place that has these words, however they are wrapped. Undefined when there are too many. */
export function copiesOf(passage: Passage, quote: string): Range[] | undefined {
  const wanted = squash(quote)
  if (!wanted) return undefined
  const { text, offsets } = withoutSpace(passage)
  const copies: Range[] = []
  for (let at = text.indexOf(wanted); at !== -1; at = text.indexOf(wanted, at + wanted.length)) {
    if (copies.length === maxCopies) return undefined
    copies.push({ from: offsets[at] ?? 0, to: (offsets[at + wanted.length - 1] ?? 0) + 1 })
  }
  return copies
}

export const surroundings = (text: string, { from, to }: Range) => ({
  before: text.slice(Math.max(0, from - contextLength), from),
  after: text.slice(to, to + contextLength),
})

/** Words from the quote outwards. Near ones weigh most, and those of other paragraphs little: they move apart. */
function weigh(paragraphs: string[][]) {
  let distance = 0
  return paragraphs.flatMap((words, index) =>
    words.map((word) => ({ word, weight: (index ? 0.15 : 1) / (4 + distance++) })),
  )
}

const paragraphsOf = (text: string) => text.split(/\n[ \t]*\n/).map(wordsOf)

/** Scores places from 0 to 1, by how much of an anchor's surroundings they have. */
export function fitTo(anchor: Pick<Anchor, 'before' | 'after'>, text: string): (range: Range) => number {
  const sides = {
    before: weigh(
      paragraphsOf(anchor.before)
        .reverse()
        .map((words) => words.reverse()),
    ),
    after: weigh(paragraphsOf(anchor.after)),
  }
  return (range) => {
    const around = surroundings(text, range)
    let [found, total] = [0, 0]
    for (const side of ['before', 'after'] as const) {
      const present = side === 'before' ? wordsOf(around.before).reverse() : wordsOf(around.after)
      sides[side].forEach(({ word, weight }, index) => {
        const at = present.indexOf(word, Math.max(0, index - 3))
        if (at !== -1 && at <= index + 3) found += weight
        total += weight
      })
    }
    return total ? found / total : 0
  }
}
