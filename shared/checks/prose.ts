import type { Located, Range } from '../plan/text'
import { cached } from './cache'

/** Every match of one of our own global patterns in a piece of the plan, with its place in the plan. */
export function* matchesIn(
  { value, range }: Located,
  pattern: RegExp,
): Generator<Located & { groups: string[] }> {
  // `matchAll` copies the pattern on each call, which costs more than most of these searches.
  for (let next = 0; ;) {
    pattern.lastIndex = next
    const match = pattern.exec(value)
    if (!match) return
    next = Math.max(pattern.lastIndex, next + 1)
    const from = range.from + match.index
    yield { value: match[0], groups: match.slice(1), range: { from, to: from + match[0].length } }
  }
}

export const firstMatch = (part: Located, pattern: RegExp) => {
  for (const match of matchesIn(part, pattern)) return match
  return undefined
}

/** A plan's text for searches that ignore case. */
export const lowerCaseOf = cached(({ text }: { text: string }) => text.toLowerCase())

export const whole = (text: string): Located => ({ value: text, range: { from: 0, to: text.length } })

const blank = (text: string) => ' '.repeat(text.length)

/** The same length of text, with code blocks and code spans blanked. */
export const withoutCode = ({ value, range }: Located): Located => ({
  value: value.replace(/```[^]*?(?:```|$)|`[^`\n]*`/g, blank),
  range,
})

const sentenceEnd =
  /(?<=[.!?;])\s|[。；]|\n(?=[ \t]{0,40}(?:\n|[-*|#]|\d+[.)]\s))|<\/?(?:action|name|implementation|verify|automated)>/g

/** Sentences and list items. A line break inside a paragraph ends neither. */
export function* sentencesOf(part: Located): Generator<Located> {
  const { value, range } = part
  const piece = (from: number, to: number) => ({
    value: value.slice(from, to),
    range: { from: range.from + from, to: range.from + to },
  })
  let start = 0
  for (const end of value.matchAll(sentenceEnd)) {
    if (end.index > start) yield piece(start, end.index)
    start = end.index + end[0].length
  }
  if (start < value.length) yield piece(start, value.length)
}

/** The line round a range, cut short so that one very long line is not read again for each match in it. */
export function lineAround(text: string, { from, to }: Range) {
  const before = text.slice(Math.max(0, from - 300), from)
  const after = text.slice(to, to + 300)
  return { before: before.slice(before.lastIndexOf('\n') + 1), after: after.split('\n', 1)[0] ?? '' }
}

/** The sentence denies, forbids or postpones what it mentions. */
export const isNegated = (sentence: string) =>
  /\b(?:no|not|never|none|nor|without|avoid\w*|instead of|rather than|out[- ]of[- ]scope|defer\w*|forbid\w*|prohibit\w*|reject\w*|exclude\w*|cannot)\b|n['’]t\b|(?<![а-я])(?:не|без|нельзя)(?![а-я])|[不禁勿]|ない/i.test(
    sentence,
  )

/** The words just before a place deny what stands there: “do not call”, “instead of”. */
export const isDenied = (text: string, at: number) =>
  isNegated(/[^.;:,(]*$/.exec(text.slice(Math.max(0, at - 30), at))?.[0] ?? '')

/** The letters of nearly every script, for a character class. `\p{L}` is slow to compile. */
export const letter = String.raw`A-Za-z\u00C0-\u1FFF\u3040-\uD7FF`

const longWords = new RegExp(`[${letter}\\d]{3,}`, 'g')

const commonWords = new Set(
  `the and for with from that this into are was were will shall should must can may all any each per via when then
   than use uses used using new add adds only also both its their they has have had not but out over more other`.split(
    /\s+/,
  ),
)

/** The words that carry meaning, in lower case and without a plural ending. */
export const contentWords = (text: string) =>
  (text.toLowerCase().match(longWords) ?? [])
    .filter((word) => !commonWords.has(word))
    .map((word) => word.replace(/(?<=..[^s])s$/, ''))

/** A word without its ending, so that “rank”, “ranked” and “ranking” compare equal. */
export const rootOf = (word: string) => word.replace(/(?<=...)(?:ing|ed|e)$/, '').slice(0, 7)

/** The roots of the words that carry meaning. */
export const rootsOf = (text: string) => [...new Set(contentWords(text).map(rootOf))]

/** A path, identifier, code span, quotation or number: something that can be looked up or measured. */
export const isConcrete = (text: string) => /[`"'«\d]|\w[./_(]\w|\w\(\)|[a-z][A-Z]|\b[A-Z]{2}/.test(text)

const anyWords = new RegExp(`[\\u3040-\\u9FFF]{1,2}|[${letter}]+`, 'g')

/** Chinese and Japanese put no spaces between words, which are about two characters long. */
export const wordCount = (text: string) => text.match(anyWords)?.length ?? 0

export const literally = (name: string) =>
  name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/[\s-]+/g, '[\\s-]{1,20}')

/** Finds any of the names as whole words, in any case and however the line is wrapped. They are taken literally. */
export const namePattern = (names: readonly string[]) =>
  new RegExp(`(?<![\\w/-]|\\w\\.)(?:${names.map(literally).join('|')})(?![\\w/-]|\\.\\w)`, 'gi')

/** The sentence round a range, as far as it lies near. */
export function sentenceAround(text: string, { from, to }: Range): string {
  const before = text
    .slice(Math.max(0, from - 300), from)
    .split(sentenceEnd)
    .at(-1)
  const after = text.slice(to, to + 300).split(sentenceEnd, 1)[0]
  return `${before}${text.slice(from, to)}${after}`
}

/** In lower case, the ways to write one name: `post_card`, `post-card`, and `PostCard`. */
export function spellingsOf(name: string): string[] {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .split(/[-_]/)
  return words.length > 1 ? [name.toLowerCase(), ...['', '_', '-'].map((joint) => words.join(joint))] : words
}

/** Long words are the rarest, so they tell texts apart soonest. */
export const longestFirst = (words: string[]) => [...new Set(words)].sort((a, b) => b.length - a.length)
