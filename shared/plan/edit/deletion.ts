import { lineEnd, lineStart, opensLine } from '../lines'
import { pairsAt } from '../markdown/pairs'
import type { Plan, Tag } from '../model'
import type { Range, TextChange } from '../text'

/** Something that its marks hold together, such as bold text, a tag, a code block or a table. */
interface Marked extends Range {
  marks: Range[]
}

const around = ({ from, to }: Range, inside: Range): Marked => ({
  from,
  to,
  marks: [
    { from, to: inside.from },
    { from: inside.to, to },
  ],
})

const lineAt = (text: string, at: number): Range => ({ from: lineStart(text, at), to: lineEnd(text, at) })

const holds = ({ from, to }: Range, at: number) => from < at && at < to

/** A mark that starts or ends its line must go on doing so. */
const withLineBreaks = (text: string, { from, to }: Range): Range => ({
  from: opensLine(text, from) ? lineStart(text, from) - 1 : from,
  to: text[to] === '\n' ? to + 1 : to,
})

const barsIn = (text: string, { from, to }: Range): Range[] =>
  Array.from(text.slice(from, to).matchAll(/ ?(?<!\\)\| ?/g), ({ 0: bar, index }) => ({
    from: from + index,
    to: from + index + bar.length,
  }))

/** The table row at an offset, and its table, which needs its header, its row of dashes and the blank lines around it. */
function tableAt(text: string, at: number): Marked[] {
  const isRow = ({ from, to }: Range) => /^\s*\|/.test(text.slice(from, to))
  const row = lineAt(text, at)
  if (!isRow(row)) return []
  let [header, last] = [row, row]
  while (header.from > 0 && isRow(lineAt(text, header.from - 1))) header = lineAt(text, header.from - 1)
  while (last.to < text.length && isRow(lineAt(text, last.to + 1))) last = lineAt(text, last.to + 1)
  const dashes = header === last ? [] : [lineAt(text, header.to + 1)]
  const gaps = [header.from - 2, last.to].flatMap((from) =>
    text.startsWith('\n\n', from) ? { from, to: from + 2 } : [],
  )
  return [
    { ...row, marks: barsIn(text, row) },
    { from: header.from, to: last.to, marks: [...barsIn(text, header), ...dashes, ...gaps] },
  ]
}

const tagsAt = (tags: Tag[], at: number): Marked[] =>
  tags
    .filter(({ range }) => holds(range, at))
    .flatMap(({ range, content, children }) => [around(range, content), ...tagsAt(children, at)])

/** The code block or the frontmatter that an offset is inside. */
function literalAt({ text, fences, frontmatter }: Plan, at: number): Marked | undefined {
  const block =
    frontmatter && holds(frontmatter.range, at) ? frontmatter.range : fences.find((fence) => holds(fence, at))
  return block && around(block, { from: lineEnd(text, block.from), to: lineStart(text, block.to) })
}

function blocksAt(plan: Plan, at: number): Marked[] {
  const literal = literalAt(plan, at)
  return [
    ...tagsAt(plan.dialect === 'gsd' ? plan.tags : [], at),
    ...(literal ? [literal] : tableAt(plan.text, at)),
  ]
}

/** The text of the marks within a range, each character once: those that start the range, and the others. */
function marksIn(text: string, range: Range, marks: Range[]) {
  let [leading, rest, done] = ['', '', range.from]
  for (const mark of marks.toSorted((a, b) => a.from - b.from)) {
    const [from, to] = [Math.max(mark.from, done), Math.min(mark.to, range.to)]
    if (from >= to) continue
    if (from === range.from + leading.length) leading += text.slice(from, to)
    // Two marks may each have kept a line break, and a blank line between two rows would end their table.
    else
      rest +=
        rest.endsWith('\n') && from > done ? text.slice(from, to).replace(/^\n+/, '') : text.slice(from, to)
    done = to
  }
  return { leading, rest }
}

export interface Deletion extends TextChange {
  /** Where the caret goes, in the new text. */
  caret: number
}

/**
 * Deletes a range's words, or types others over them, and keeps the marks of whatever the range takes only part of.
 * A reader cannot see those marks, so deleting "ver block" from "**never** block" leaves "**ne**". A range that holds
 * nothing but marks is deleted as it is.
 */
export function deletionOf(plan: Plan, range: Range, typed = ''): Deletion {
  const { text } = plan
  let { from, to } = range
  const isCut = (whole: Range) => whole.from < from || to < whole.to
  const touched = [from, to].flatMap((at) => (literalAt(plan, at) ? [] : pairsAt(text, at)))
  for (const { kind, words, ...pair } of touched)
    if (!typed && kind !== 'link' && from <= words.from && words.to <= to)
      [from, to] = [Math.min(from, pair.from), Math.max(to, pair.to)]
  const pairs = touched.filter(isCut)
  const blocks = [from, to].flatMap((at) => blocksAt(plan, at)).filter(isCut)
  let { leading, rest } = marksIn(text, { from, to }, [
    ...pairs.flatMap((pair) => around(pair, pair.words).marks),
    ...blocks.flatMap(({ marks }) => marks.map((mark) => withLineBreaks(text, mark))),
  ])
  if (leading.length === to - from) return { from, to, insert: typed, caret: from + typed.length }
  // The line breaks that stand beside the range serve as well.
  for (let at = from - 1; !typed && !leading && text[at] === '\n' && rest.startsWith('\n'); at--)
    rest = rest.slice(1)
  for (let at = to; text[at] === '\n' && rest.endsWith('\n'); at++) rest = rest.slice(0, -1)

  // `**two **` is not bold, so a space that would be left against the inside of a mark goes to its outside.
  for (const { words } of pairs.filter(({ kind }) => kind === 'emphasis'))
    if (!typed && holds(words, from) && words.to <= to && text[from - 1] === ' ') {
      from--
      if (to > words.to && /[\p{L}\p{N}]/u.test(text[to] ?? '')) rest += ' '
    } else if (from <= words.from && holds(words, to) && text[to] === ' ' && (rest || !typed)) {
      to++
      if (rest && (typed || /\S/.test(text[from - 1] ?? ''))) rest = ` ${rest}`
    }
  return { from, to, insert: leading + typed + rest, caret: from + leading.length + typed.length }
}
