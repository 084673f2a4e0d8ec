import type { SyntaxNode } from '@lezer/common'
import type { Range } from '#shared/plan/text'
import type { Span } from './spans'

/** A row's cells, each with the bar that opens it. A closing bar is left over at the end. */
function cellsOf(text: string, row: Range) {
  const bars = [...text.slice(row.from, row.to).matchAll(/(?<!\\)\|/g)].map(({ index }) => row.from + index)
  const starts = bars[0] === row.from ? bars : [row.from, ...bars]
  const cells = starts.map((from, index) => ({ from, to: starts[index + 1] ?? row.to }))
  const last = cells.at(-1)
  if (last && /^\|\s*$/.test(text.slice(last.from, last.to))) cells.pop()
  return { bars, cells }
}

/** Roughly in Latin letters: a Chinese one takes the room of two. */
const widthOf = (text: string) => text.length + (text.match(/[\u2E80-\uD7AF\uFF00-\uFF60]/g)?.length ?? 0)

/** The letters that fit across a table in a usual window. */
const usualWidth = 92

/** Each column's share of the width: room for its longest word first, and the rest by how much it has to say. */
function sharesOf(rows: string[][]) {
  const columns: { least: number; most: number }[] = []
  for (const cells of rows)
    cells.forEach((cell, index) => {
      const column = (columns[index] ??= { least: 5, most: 5 })
      for (const word of cell.split(/\s/))
        column.least = Math.max(column.least, Math.min(widthOf(word), 16) + 4)
      column.most = Math.max(column.most, column.least, Math.min(widthOf(cell), 120) + 3)
    })
  const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0)
  const spare = Math.max(0, usualWidth - sum(columns.map(({ least }) => least)))
  const filled = Math.min(1, spare / (sum(columns.map(({ least, most }) => most - least)) || 1))
  const widths = columns.map(({ least, most }) => least + (most - least) * filled)
  const total = sum(widths)
  return widths.map((width) => width / total)
}

/** More could not be read side by side. */
const mostColumns = 24

/** Sets a table's text in columns. Nothing is replaced, so every bar and dash can still be edited. */
export function tableSpans(table: SyntaxNode, text: string): Span[] {
  const rows = []
  for (let row = table.firstChild; row; row = row.nextSibling)
    rows.push({ name: row.name, from: row.from, to: row.to, ...cellsOf(text, row) })
  if (rows.some(({ cells }) => cells.length > mostColumns)) return []
  const shares = sharesOf(
    rows.map(({ name, cells }) =>
      cells.map(({ from, to }) => (name === 'TableDelimiter' ? '' : text.slice(from, to).trim())),
    ),
  )
  const kinds: Record<string, string> = { TableHeader: ' cm-row-head', TableDelimiter: ' cm-row-rule' }
  return rows.flatMap(({ name, from, to, bars, cells }) => [
    { from, to, line: true as const, className: `cm-row${kinds[name] ?? ''}` },
    ...cells.map((cell, index) => ({
      ...cell,
      className: 'cm-cell',
      style: `--share: ${shares[index]?.toFixed(4)}`,
    })),
    ...bars.map((at) => ({ from: at, to: at + 1, className: 'cm-bar' })),
  ])
}
