import type { Text } from '@codemirror/state'
import { drawingColumns } from '#shared/blocks/text-drawing'
import { isPlainFormula } from '#shared/plan/markdown/formulas'
import type { Range } from '#shared/plan/text'
import { type Highlight, yamlParts } from '../code'
import { fenceLanguage } from '../fence-language'
import { addition, box, folded, lineAt, markup, type Part, shifted, styled } from '../parts'
import { clip, touch } from '../ranges'
import { CopyButton } from '../widgets/copy-button'
import { Formula } from '../widgets/formula'
import type { Block } from './blocks'
import type { Row } from './leads'

/** A longer block is highlighted only where it is on screen. Past the second, reading it on each key would be felt. */
const longestWhole = 8000
const longestHighlighted = 60_000
const longestDrawing = 20_000

const deepestHang = 24

/** A line of code. Where it wraps, it goes on deeper than it began. Tab stops stay in place only for a whole tab more. */
function codeLine({ start, words }: Row, className: string) {
  const indent = /^[ \t]*/.exec(words)?.[0] ?? ''
  const hang = indent.includes('\t') ? indent.replaceAll('\t', '    ').length + 4 : indent.length + 2
  return lineAt(start, className, indent ? { style: `--hang: ${Math.min(hang, deepestHang)}ch` } : undefined)
}

export const indentedParts = ({ rows, range }: Block & { range: Range }): Part[] =>
  rows.map((row) => {
    const [top, bottom] = [row.line.from <= range.from, row.line.to === range.to]
    return codeLine(row, `cm-code${top ? ' cm-code-top' : ''}${bottom ? ' cm-code-last' : ''}`)
  })

/** A fence or the frontmatter. All that follows the opening backticks is shown, not only the language. */
export function codeParts(
  doc: Text,
  { kind, range, rows }: Block & { range: Range },
  lines: Range,
  highlight: Highlight,
): Part[] {
  const first = doc.lineAt(range.from)
  const last = doc.lineAt(range.to)
  const opening = /^([ \t]*)(`{3,}|~{3,}|---)[ \t]*/.exec(first.text.slice(range.from - first.from))
  const [marks = '', spaces = '', fence = '```'] = opening ?? []
  const closing = last.from > first.from && /(?:`{3,}|~{3,}|---)[ \t]*$/.exec(last.text)
  const lead = rows[0].quote ? /^[ \t>]*$/ : /^[ \t]*$/
  const closed = closing && closing[0].startsWith(fence) && lead.test(last.text.slice(0, closing.index))
  const inside = { from: first.to + 1, to: closed ? last.from - 1 : last.to }
  const language = fenceLanguage(first.text)
  const isShort = inside.to - inside.from <= longestDrawing
  const columns =
    kind === 'fence' && isShort ? drawingColumns(language, doc.sliceString(inside.from, inside.to)) : 0

  const parts = rows.flatMap((row): Part[] => {
    const { line, start } = row
    if (!touch(line, lines)) return []
    const look = kind === 'frontmatter' ? 'cm-code cm-frontmatter' : 'cm-code'
    const end = line.from === last.from ? ' cm-code-last' : ''
    if (line.from === first.from) {
      const info = { from: range.from + marks.length, to: line.to }
      const hidden = {
        from: /^[ \t]*$/.test(doc.sliceString(start, range.from)) ? start : range.from,
        to: info.from,
      }
      const copy = new CopyButton(
        inside.to - line.to,
        range.from + spaces.length - line.from,
        !!rows[0].quote,
      )
      return [
        lineAt(
          start,
          `${look} cm-code-top cm-code-first${info.from < info.to || columns ? '' : ' cm-thin'}${end}`,
        ),
        // A finding about the whole plan stands on the frontmatter's first line.
        kind === 'frontmatter' ? folded(markup(hidden, line)) : markup(hidden, line),
        styled(info, 'cm-code-info'),
        ...(kind === 'fence' && inside.from < inside.to ? [addition(line.to, copy, 1)] : []),
      ]
    }
    if (end && closed)
      return [lineAt(start, `${look}${end} cm-thin`), markup({ from: start, to: line.to }, line)]
    return [
      columns
        ? lineAt(start, `${look}${end} cm-drawn`, { style: `--columns: ${columns}` })
        : codeLine(row, look + end),
    ]
  })
  if (columns) parts.push(box(clip({ from: first.from, to: last.to }, lines), 'cm-drawing'))

  const { from, to } = inside.to - inside.from > longestWhole ? clip(inside, lines) : inside
  if (from >= to || to - from > longestHighlighted) return parts
  const text = doc.sliceString(from, to)
  const code = rows[0].quote ? text.replace(/^[ \t>]+/gm, (quote) => ' '.repeat(quote.length)) : text
  if (language === 'math' && from === inside.from && to === inside.to && isPlainFormula(code))
    parts.push(addition(to, new Formula(code, true), 1))
  return parts.concat(shifted(kind === 'frontmatter' ? yamlParts(code) : highlight(language, code), from))
}
