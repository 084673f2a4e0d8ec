import type { RecordValue } from '../../store/record-kinds'

type Stored = RecordValue<'unsaved'>['weave']

/**
 * A stretch of a weave. A weave is a plan's text with who wrote each word, and with the words that have left it kept in
 * their places. It starts with a line break that the plan lacks, so that every line starts with one.
 */
export interface Piece extends Omit<Stored[number], 'text' | 'length'> {
  text: string
  /** The text has it now. */
  shown: boolean
  /** The write that is being merged has just hidden it. */
  leaving?: true
}

export type Weave = readonly Piece[]

/** The text differs here from what people want: it lacks words of theirs, or has some that they deleted. */
export const isAside = ({ by, shown }: Piece) => shown === (by === 'deleted')

/** Words that people deleted, and that are not back. */
export const isGone = ({ by, shown }: Piece) => by === 'deleted' && !shown

export const isUnedited = (pieces: Weave) => pieces.every(({ by, shown }) => by === 'file' && shown)

export const isWord = ({ text }: Piece) => /\S/.test(text)

export const startsLine = (piece?: Piece) => piece?.text.startsWith('\n') === true

export const joined = (pieces: Weave) => pieces.map(({ text }) => text).join('')

export const shownIn = (pieces: Weave) => pieces.filter(({ shown }) => shown)

export const textIn = (weave: Weave) => joined(shownIn(weave)).replace(/^\n/, '')

export const plain = (text: string): Weave => [{ text: `\n${text}`, by: 'file', shown: true }]

/** Splits a list before each item that `starts` a new part. */
export function splitBefore<Item>(items: readonly Item[], starts: (item: Item, last: Item) => boolean) {
  const parts: Item[][] = []
  for (const item of items) {
    const last = parts.at(-1)?.at(-1)
    if (last === undefined || starts(item, last)) parts.push([item])
    else parts.at(-1)?.push(item)
  }
  return parts
}

/** Cuts pieces into parts of these lengths, and a last part with the rest. */
export function cut(pieces: Weave, lengths: number[]): Piece[][] {
  const parts: Piece[][] = [[]]
  let room = lengths[0] ?? Infinity
  for (const piece of pieces)
    for (let from = 0; from < piece.text.length;) {
      while (room === 0) room = lengths[parts.push([]) - 1] ?? Infinity
      const text = piece.text.slice(from, from + room)
      from += text.length
      room -= text.length
      parts.at(-1)?.push({ ...piece, text, glue: from === piece.text.length ? piece.glue : undefined })
    }
  return parts
}

/** An offset in the shown text as one in the whole weave, after what is hidden there. */
export function withHidden(weave: Weave, offset: number): number {
  let [at, hidden] = [0, 0]
  for (const { text, shown } of weave)
    if (shown) at += text.length
    else if (at <= offset) hidden += text.length
  return offset + hidden
}

const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`

/** A word with the white space before it, so that no choice of words runs two together. A stop after it stands alone. */
const word = new RegExp(
  String.raw`(?=[^])\n?[^\S\n]*(?:[${unspaced}]|(?<=\n *)\d[\d.)]*(?!\S)|[^\s${unspaced}]+?(?=[.,;:!?]{0,3}(?:[\s${unspaced}]|$)))?`,
  'gu',
)

/** A space and the word after it may have come from different hands, and are still one word. */
export function wordsOf(pieces: Weave): Piece[] {
  const lengths = pieces.flatMap(({ text }) => text.match(word) ?? []).map(({ length }) => length)
  const goesOn = (part: Piece, last: Piece) =>
    part.shown && last.shown && !isWord(last) && /^\S/.test(part.text)
  return merging(cut(pieces, lengths).flat(), goesOn)
}

export const linesOf = (words: Piece[]) => splitBefore(words, startsLine)

/** Joins each piece that `goesOn` to the one before. The whole has the marks of its last part. */
const merging = (pieces: Weave, goesOn: (piece: Piece, last: Piece) => boolean) =>
  splitBefore(pieces, (piece, last) => !goesOn(piece, last)).flatMap((run) =>
    run.slice(-1).map((last) => ({ ...last, text: joined(run) })),
  )

const marks = ['by', 'shown', 'aside', 'leaving', 'follows', 'wasFiles'] as const

/** Joins neighbours that are alike. */
export const compact = (pieces: Weave): Weave =>
  merging(
    pieces,
    (piece, last) => last.glue === undefined && marks.every((mark) => piece[mark] === last[mark]),
  )

/** The document has the words that are shown, so only their lengths are stored. */
export const stored = (weave: Weave): Stored =>
  weave.map(({ text, shown, leaving: _, ...marks }) => ({
    ...marks,
    ...(shown ? { length: text.length } : { text }),
  }))

export function restored(record: Stored, text: string): Weave {
  let end = 0
  const weave = record.map(({ length = 0, text: hidden, ...marks }) => ({
    ...marks,
    text: hidden ?? `\n${text}`.slice(end, (end += length)),
    shown: hidden === undefined,
  }))
  // A salvaged store may have lost the end of the document.
  return end === text.length + 1 ? weave : [...weave.filter(({ shown }) => !shown), ...plain(text)]
}
