import type { Line, Text } from '@codemirror/state'
import type { Range } from '#shared/plan/text'
import { isBlank, lastWhile, leadOf } from '../../line-lead'

/** A comment that runs on for longer is drawn as ordinary text, with its marks. */
export const longestComment = 20_000

/** A table can only be read from its header, so the search for that goes further than other searches. */
const mostRows = 5000

const opensItem = ({ text }: Line) => leadOf(text).marker !== ''

/** Whether a line can be understood without those above it. */
const standsAlone = (line: Line, above: Line) =>
  /^[^\s>]/.test(line.text) && (isBlank(above.text) || /^[#<]/.test(line.text) || opensItem(line))

function startOf(doc: Text, at: number) {
  let line = doc.lineAt(at)
  for (let rows = 0; rows < mostRows && line.number > 1 && /^[\s>]*\|/.test(line.text); rows++)
    line = doc.line(line.number - 1)
  const { from } = lastWhile(doc, line, -1, (above, below) => !standsAlone(below, above))
  const reach = Math.max(0, from - longestComment)
  const before = doc.sliceString(reach, from)
  const comment = before.lastIndexOf('<!--')
  return comment === -1 || before.includes('-->', comment) ? from : doc.lineAt(reach + comment).from
}

/** Widens some lines to what decides how they are drawn: their list, quote, comment, paragraph or table. */
export const scopeOf = (doc: Text, { from, to }: Range): Range => ({
  from: startOf(doc, from),
  to: lastWhile(doc, doc.lineAt(to), 1, (below) => !isBlank(below.text) && !opensItem(below)).to,
})
