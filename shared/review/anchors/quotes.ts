import { cached } from '../../checks/cache'
import type { Range } from '../../plan/text'
import { lettered } from '../text/likeness'
import type { Anchor } from '../model'

/** Holds a text that never changes, so that its index can be kept with it. */
export interface Passage {
  readonly text: string
}

type Quoted = Pick<Anchor, 'quote' | 'before' | 'after'>

/** Characters kept on each side of a quote. */
const contextLength = 160
/** Of words that recur more often, only this many copies on each side are looked at. */
const copiesEachWay = 25

export const squash = (text: string) => text.replace(/\s+/g, '')

/** What stays of a text when it is re-wrapped and renumbered. */
const skeleton = (text: string) => squash(text.replace(/\d+/g, '0'))

const isDigit = (code: number) => code >= 48 && code <= 57

const skeletonOf = cached((passage: Passage) => {
  const text = skeleton(passage.text)
  const offsets = new Uint32Array(text.length)
  for (let at = 0, index = 0, previous = 0; index < text.length; at++) {
    const code = passage.text.charCodeAt(at)
    if (isDigit(code) ? !isDigit(previous) : code === text.charCodeAt(index)) offsets[index++] = at
    previous = code
  }
  return { text, offsets }
})

const inWord = (pair: string) => /^\p{L}{2}$/u.test(pair)

/** The places nearest to an offset that have an anchor's words, however they are wrapped and numbered. */
export function copiesOf(passage: Passage, { quote, before, after }: Quoted, near: number): Range[] {
  const wanted = skeleton(quote)
  if (!wanted) return []
  const { text, offsets } = skeletonOf(passage)
  const exactly = /\p{L}/u.test(quote) ? undefined : squash(quote)
  const cutsWord = inWord(before.slice(-1) + quote[0]) || inWord(quote.slice(-1) + after.slice(0, 1))
  const splits = (offset: number) => inWord(passage.text.slice(offset - 1, offset + 1))
  const [earlier, later]: [Range[], Range[]] = [[], []]
  for (
    let at = text.indexOf(wanted);
    at !== -1 && later.length < copiesEachWay;
    at = text.indexOf(wanted, at + Math.ceil(wanted.length / 2))
  ) {
    const from = offsets[at] ?? 0
    let to = (offsets[at + wanted.length - 1] ?? 0) + 1
    while (wanted.endsWith('0') && isDigit(passage.text.charCodeAt(to))) to++
    if (
      exactly ? squash(passage.text.slice(from, to)) !== exactly : !cutsWord && (splits(from) || splits(to))
    )
      continue
    ;(from < near ? earlier : later).push({ from, to })
  }
  return [...earlier.slice(-copiesEachWay), ...later]
}

export const surroundings = (text: string, { from, to }: Range) => ({
  before: text.slice(Math.max(0, from - contextLength), from),
  after: text.slice(to, to + contextLength),
})

/** Lines and paragraphs move apart, so words beyond the quote's own say less of where it is. */
const weights = { line: 1, paragraph: 0.3, beyond: 0.08 }
/** How many places a word may shift, and still count. */
const slack = 3

/** The words on one side of a quote, nearest first. Numbers are left out: steps are renumbered. */
function outwards(text: string, side: 'before' | 'after') {
  const away = <Item>(items: Item[]) => (side === 'before' ? items.reverse() : items)
  let weight = weights.line
  return away(text.split('\n')).flatMap((line, index, lines) => {
    if (index > 0) weight = Math.min(weight, weights.paragraph)
    if (index > 0 && index < lines.length - 1 && !line.trim()) weight = weights.beyond
    return away(lettered(line)).map((word) => ({ word, weight }))
  })
}

/** Scores places from 0 to 1, by how much of an anchor's surroundings they have. Near words weigh most. */
export function fitTo(anchor: Quoted, text: string): (range: Range) => number {
  const sides = { before: outwards(anchor.before, 'before'), after: outwards(anchor.after, 'after') }
  return (range) => {
    const around = surroundings(text, range)
    let [found, total] = [0, 0]
    for (const side of ['before', 'after'] as const) {
      const present = side === 'before' ? lettered(around.before).reverse() : lettered(around.after)
      sides[side].forEach(({ word, weight }, distance) => {
        const at = present.indexOf(word, Math.max(0, distance - slack))
        const worth = weight / (4 + distance)
        if (at !== -1 && at <= distance + slack) found += worth
        total += worth
      })
    }
    return total ? found / total : 0
  }
}
