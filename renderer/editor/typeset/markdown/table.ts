import type { Range } from '#shared/plan/text'
import { addition, box, lineAt, markup, type Part, shifted, styled } from '../parts'
import { clip, touch } from '../ranges'
import { remembering } from '../remembering'
import { wordBreak } from '../widgets/label'
import { scrollButton } from '../widgets/scroll-button'
import { columnWidths, longWord, wordBreaks } from './column-widths'
import { runsRightToLeft } from './direction'
import type { Row } from './leads'
import { alignmentsOf, type Cell, cellsOf } from '#shared/plan/markdown/table-cells'

/** The columns of a longer table are sized by this many rows, so that they stay put as it scrolls. */
const mostMeasured = 200

const layoutOf = remembering((text) => {
  const [header = '', dashes = '', ...body] = text.split('\n')
  const sides = runsRightToLeft(header)
    ? { start: 'right', center: 'center', end: 'left' }
    : { start: 'left', center: 'center', end: 'right' }
  const alignments = (alignmentsOf(dashes) ?? []).map((alignment) => sides[alignment])
  const columns = alignments.map((): string[] => [])
  for (const row of [header, ...body])
    cellsOf(row, columns.length).forEach(({ words }, index) =>
      columns[index]?.push(row.slice(words.from, Math.min(words.to, words.from + 1000))),
    )
  const { widths, least, dense } = columnWidths(columns)
  // On the line, not on the cells: a cell that is drawn anew would end an input method's composition.
  const style = [`--least: ${least}px`, ...widths.map((width, index) => `--column-${index}: ${width}`)].join(
    '; ',
  )
  return { alignments, style, dense }
})

/** A cell's bars show while the caret is in the row. Padding after the words shows once the caret is in it. */
function barsOf({ from, to, inside, words }: Cell, row: Range): Part[] {
  const bar = Math.max(from, inside.from - 1)
  const closing = Math.min(to, inside.to + 1)
  return [
    markup({ from, to: bar }),
    markup({ from: bar, to: inside.from }, row, 'cm-bar'),
    markup({ from: inside.from, to: words.from }),
    markup({ from: words.to, to: inside.to }, { from: words.to + 1, to: inside.to }, 'cm-padding'),
    markup({ from: inside.to, to: closing }, row, 'cm-bar cm-bar-last'),
    markup({ from: closing, to }, { from: closing + 1, to }, 'cm-padding'),
  ]
}

/** Without these the browser would break a long path wherever the column ends. */
const breaksIn = (text: string, { from, to }: Range) =>
  [...text.slice(from, to).matchAll(longWord)].flatMap((word) =>
    [...word[0].matchAll(wordBreaks)].map(({ index }) => addition(from + word.index + index, wordBreak, 1)),
  )

/**
 * Sets a table's own text in columns, so that threads, cursors, find and input methods work in a cell as they do
 * anywhere. Only the rows among `lines` are drawn. `inline` draws the words of one cell.
 */
export function tableParts(rows: [Row, ...Row[]], lines: Range, inline: (words: Range) => Part[]): Part[] {
  const [header] = rows
  const last = rows.at(-1) ?? header
  const measured = rows.slice(0, mostMeasured).map(({ words }) => words)
  const { alignments, style, dense } = layoutOf(measured.join('\n'))
  const top = rows.find(({ line }, index) => index !== 1 && touch(line, lines))
  const rowParts = (row: Row, index: number): Part[] => {
    const { line, start, words: text } = row
    if (!touch(line, lines)) return []
    const place = ['cm-row-head', 'cm-row-rule cm-thin'][index] ?? ''
    const look = lineAt(start, `cm-row ${place}${row === last ? ' cm-row-last' : ''}`, { style })
    if (index === 1) return [look, markup({ from: start, to: line.to }, line)]
    const whole = { from: line.from - start, to: text.length }
    const cells = cellsOf(text, alignments.length).flatMap((cell, column) => {
      const attributes = {
        style: `width: var(--column-${column}); text-align: ${alignments[column]}`,
        dir: runsRightToLeft(text.slice(cell.from, cell.to)) ? 'rtl' : 'ltr',
      }
      const own = [
        styled(cell, 'cm-cell', attributes, 'cell'),
        ...barsOf(cell, whole),
        ...breaksIn(text, cell.words),
      ]
      return [...shifted(own, start), ...inline({ from: start + cell.words.from, to: start + cell.words.to })]
    })
    return row === top ? [look, ...cells, addition(line.to, scrollButton, 1)] : [look, ...cells]
  }
  return [
    box(
      clip({ from: header.line.from, to: last.line.to }, lines),
      dense ? 'cm-table cm-table-dense' : 'cm-table',
    ),
    ...rows.flatMap(rowParts),
  ]
}
