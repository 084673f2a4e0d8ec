import type { Line, Text } from '@codemirror/state'
import type { Range } from '#shared/plan/text'
import { isBlank, lastWhile, leadOf, linesBeside, linesIn } from '../line-lead'
import { markdownSpans } from './markdown'
import { around, shifted, type Span } from './spans'

const continues = (line: Line, above: Line) =>
  !isBlank(line.text) && !isBlank(above.text) && !leadOf(line.text).marker

/** Widens some lines to whole paragraphs and tables, which cannot be read from their middle. */
export const wholeBlocks = (doc: Text, { from, to }: Range): Range => ({
  from: lastWhile(doc, doc.lineAt(from), -1, (above, line) => continues(line, above)).from,
  to: lastWhile(doc, doc.lineAt(to), 1, continues).to,
})

/** Cuts prose at blank lines and list items, into the blocks that are parsed and remembered one by one. */
function blocksIn(doc: Text, range: Range) {
  const blocks: Range[] = []
  let above: Line | undefined
  for (const line of linesIn(doc, range)) {
    const last = blocks.at(-1)
    const to = Math.min(line.to, range.to)
    if (last && above && continues(line, above)) last.to = to
    else if (!isBlank(line.text)) blocks.push({ from: Math.max(line.from, range.from), to })
    above = line
  }
  return blocks
}

const deeplyIndented = ({ text }: Line) => /^(?: {4}|\t)/.test(text)

/** Indented by four after a blank line, and not as part of a list item. */
function isIndentedCode(doc: Text, block: Range) {
  const first = doc.lineAt(block.from)
  if (![...linesIn(doc, block)].every(deeplyIndented)) return false
  for (const line of linesBeside(doc, first, -1))
    if (!isBlank(line.text) && !deeplyIndented(line)) return leadOf(line.text).whole === ''
  return false
}

/** GSD's context: one `@path` a line. */
const listsFiles = (text: string) =>
  text
    .trim()
    .split('\n')
    .every((line) => /^@\S+$/.test(line.trim()))

/** Comments that open a line, which may hold blank lines and anything else. */
function commentsIn(text: string) {
  const comments: Range[] = []
  for (const match of text.matchAll(/^[ \t]*<!--/gm)) {
    const from = match.index + match[0].length - 4
    if (from < (comments.at(-1)?.to ?? 0)) continue
    const end = text.indexOf('-->', from)
    if (end === -1) break
    comments.push({ from, to: end + 3 })
  }
  return comments
}

/** Styles for text that holds no tag and no fence. */
export function proseSpans(doc: Text, range: Range, { indentedCode }: { indentedCode: boolean }): Span[] {
  const comments = shifted(
    commentsIn(doc.sliceString(range.from, range.to)).map((comment) => ({
      ...comment,
      className: 'cm-comment',
    })),
    range.from,
  )
  const blocks = around(range, comments).flatMap((part) => blocksIn(doc, part))
  return blocks
    .flatMap((block) => {
      const text = doc.sliceString(block.from, block.to)
      if (listsFiles(text) || (indentedCode && isIndentedCode(doc, block)))
        return { ...block, className: 'cm-literal' }
      return shifted(markdownSpans(text), block.from)
    })
    .concat(comments)
}
