import type { EditorState, Line, Text } from '@codemirror/state'
import { isRemark } from '#shared/blocks/tag-roles'
import { isPlainFormula } from '#shared/plan/markdown/formulas'
import type { Range } from '#shared/plan/text'
import { isBlank, leadOf, linesBeside, linesIn } from '../../line-lead'
import { outlineIn, type PlacedTag } from '../../outline'
import { isRule, leadReader, type Row } from './leads'
import { longestComment } from './scope'
import { isTableStart } from '#shared/plan/markdown/table-cells'

/** Lines that are drawn together. A block's `range` may reach beyond its rows, which are only those that were read. */
export type Block = { rows: [Row, ...Row[]] } & (
  | { kind: 'paragraph' | 'blank' | 'rule' | 'table' | 'underline' }
  | { kind: 'heading'; level: number; underlined?: true }
  | { kind: 'fence' | 'indented' | 'frontmatter' | 'comment' | 'formula'; range: Range }
)

/** The indentation of the first whole line in an element. */
function baseOf(doc: Text, { content }: PlacedTag) {
  for (const { text } of linesIn(doc, { from: doc.lineAt(content.from).to + 1, to: content.to }))
    if (!isBlank(text)) return leadOf(text).indent.length
  return 0
}

/** From a row to the first line below that `isLast`, or to the last that `belongs`. */
function runFrom(doc: Text, row: Row, to: number, belongs: RegExp, isLast: (text: string) => boolean) {
  let last = row.line
  for (const line of linesIn(doc, { from: last.to + 1, to })) {
    if (!belongs.test(line.text)) break
    last = line
    if (isLast(line.text)) return { from: row.start, to: last.to, closed: true }
  }
  return { from: row.start, to: last.to, closed: false }
}

/** Code that is marked by its indentation. It takes in the blank lines between its own. */
function indentedFrom(doc: Text, { line, start }: Row): Range {
  const lead = line.text.slice(0, start - line.from)
  let { to } = line
  for (const below of linesBeside(doc, line, 1)) {
    if (isBlank(below.text)) continue
    if (!below.text.startsWith(lead) || !/^(?: {4}| *\t)/.test(below.text.slice(lead.length))) break
    to = below.to
  }
  return { from: start, to }
}

/** A block that starts at a row and whose lines are not Markdown, other than the plan's own fences. */
function verbatimAt(doc: Text, row: Row, scope: Range) {
  const words = row.words.trim()
  const fence = row.quote && /^(?:`{3,}(?!.*`)|~{3,})/.exec(words)?.[0]
  if (fence) {
    const closes = (text: string) => text.replace(/^[\s>]+/, '').trim() === fence
    return { kind: 'fence', range: runFrom(doc, row, scope.to, /^\s*>/, closes) } as const
  }
  if (row.quote || row.marker) return undefined
  if (words.startsWith('<!--')) {
    const end = doc
      .sliceString(row.start, row.start + longestComment)
      .indexOf('-->', row.words.indexOf('<') + 4)
    const to = row.start + end + 3
    const alone = to > row.line.to || isBlank(doc.sliceString(to, row.line.to))
    if (end !== -1 && alone) return { kind: 'comment', range: { from: row.start, to } } as const
  }
  if (words.startsWith('$$')) {
    const ends = (text: string) => text.trimEnd().endsWith('$$')
    const range = ends(words.slice(2))
      ? { from: row.start, to: row.line.to, closed: true }
      : runFrom(doc, row, Math.min(scope.to, row.start + 2000), /\S/, ends)
    if (range.closed && isPlainFormula(texOf(doc, range))) return { kind: 'formula', range } as const
  }
  return undefined
}

export const texOf = (doc: Text, { from, to }: Range) => doc.sliceString(from, to).trim().slice(2, -2)

/** A later line of a verbatim block, which loses only what stood before the block's first line. */
function rowInside(line: Line, first: Row, { from }: Range, doc: Text): Row {
  const opening = doc.lineAt(from)
  const width = from - opening.from + leadOf(opening.text.slice(from - opening.from)).indent.length
  const lead = first.quote ? new RegExp(`^(?:[ \\t]*>){0,${first.quote.depth}}[ \\t]*`) : /^[ \t]*/
  const start = line.from + Math.min(width, lead.exec(line.text)?.[0].length ?? 0)
  const quote = first.quote && { ...first.quote, from: line.from, to: start }
  return { ...first, line, start, words: line.text.slice(start - line.from), quote, marker: undefined }
}

/**
 * Cuts some lines into blocks. Fences, tags and underlined headings come from the parse that the checks use too, so
 * that the page and the step list agree. `holes` are the stretches that are not Markdown.
 */
export function blocksIn(state: EditorState, scope: Range, holes: Range[]): Block[] {
  const { doc } = state
  const { frontmatter, fences, headings, tags } = outlineIn(state, scope)
  const bases = new Map<PlacedTag, number>()
  const readLead = leadReader()
  const blocks: Block[] = []

  function baseAt({ from }: Line, wordsFrom: number) {
    if (tags.some(({ opening, closing }) => opening.from === wordsFrom || closing.from === wordsFrom))
      return wordsFrom - from
    const tag = tags.findLast(({ content }) => content.from <= from && from <= content.to)
    if (tag && !bases.has(tag)) bases.set(tag, baseOf(doc, tag))
    return tag && bases.get(tag)
  }

  function blockAt(line: Line, last: Block | undefined): Block {
    const within = ({ from, to }: Range) => from <= line.to && line.from <= to
    const wordsFrom = line.from + leadOf(line.text).indent.length
    const base = baseAt(line, wordsFrom)
    const fence = fences.find(within)
    const head = frontmatter && within(frontmatter) ? frontmatter : undefined
    const range = head ?? fence
    const literal = holes.some(({ from, to }) => from <= wordsFrom && wordsFrom < to)
    const row = readLead(line, base ?? 0, literal)
    const rows: Block['rows'] = [row]
    if (range) {
      // The lines may start in the middle of a long block.
      if (range.from < line.from) rows[0] = rowInside(line, readLead(doc.lineAt(range.from), 0), range, doc)
      return { kind: head ? 'frontmatter' : 'fence', range, rows }
    }
    if (isBlank(row.words) && !row.marker) return { kind: 'blank', rows }
    if (literal) return { kind: 'paragraph', rows }

    const mayBeCode = (last?.kind === 'indented' || last?.kind === 'blank') && base === undefined
    if (row.deep && mayBeCode && !row.marker) {
      const code = indentedFrom(doc, row)
      return { kind: 'indented', range: code, rows: [rowInside(line, row, code, doc)] }
    }
    const verbatim = verbatimAt(doc, row, scope)
    if (verbatim) return { ...verbatim, rows }
    const level = row.deep ? 0 : (/^ *(#{1,6})[ \t]/.exec(row.words)?.[1]?.length ?? 0)
    const textAt = (number: number) => (number >= 1 && number <= doc.lines ? doc.line(number).text : '')
    const below = textAt(line.number + 1)
    if (level && base !== undefined && isRemark(line.text, textAt(line.number - 1), below))
      return { kind: 'paragraph', rows }
    // Inside a tag, a heading ranks below the tag's own.
    if (level) return { kind: 'heading', level: base === undefined ? level : Math.max(3, level), rows }
    const underlined = headings.find((heading) => within(heading) && doc.lineAt(heading.from).to < heading.to)
    if (underlined && line.to < underlined.to)
      return { kind: 'heading', level: underlined.level, underlined: true, rows }
    if (underlined && /^ *(?:=+|-+) *$/.test(row.words)) return { kind: 'underline', rows }
    if (!row.marker && isRule(row.words)) return { kind: 'rule', rows }
    return {
      kind: !row.marker && isTableStart(row.words, row.quote?.depth ?? 0, below) ? 'table' : 'paragraph',
      rows,
    }
  }

  for (const line of linesIn(doc, scope)) {
    const last = blocks.at(-1)
    if (last && 'range' in last && line.from <= last.range.to) {
      last.rows.push(rowInside(line, last.rows[0], last.range, doc))
      continue
    }
    const block = blockAt(line, last)
    if (last && continues(last, block)) last.rows.push(block.rows[0])
    else blocks.push(block)
  }
  return blocks
}

function continues(last: Block, { kind, rows: [row] }: Block) {
  if (row.marker || row.quote?.depth !== last.rows[0].quote?.depth) return false
  if (last.kind === 'table')
    return (kind === 'paragraph' || kind === 'table') && row.words.includes('|') && !/^\s*<\//.test(row.words)
  return kind === 'paragraph' && last.kind === 'paragraph'
}
