import { lineEnd, lineStart } from '../lines'
import { alignmentsOf, cellsOf } from '../markdown/table-cells'
import type { Plan } from '../model'
import type { Range } from '../text'

/** Whether the line at an offset is a table's header, or a row below its dashes. */
function isRow(text: string, at: number) {
  const lineAt = (offset: number) => text.slice(lineStart(text, offset), lineEnd(text, offset))
  const isDashes = (offset: number) => !!alignmentsOf(lineAt(offset).replace(/^[\s>]*/, ''))
  if (!lineAt(at).includes('|')) return false
  if (lineEnd(text, at) < text.length && isDashes(lineEnd(text, at) + 1)) return true
  for (
    let end = lineStart(text, at) - 1;
    end > 0 && lineAt(end).includes('|');
    end = lineStart(text, end) - 1
  )
    if (isDashes(end)) return true
  return false
}

/** Words that are to replace a range. Inside a table cell their bars are escaped, so that the cell stays one. */
export function withCellBars({ text, fences }: Plan, { from, to }: Range, words: string) {
  if (fences.some((fence) => fence.from < from && from < fence.to) || !isRow(text, from)) return words
  const start = lineStart(text, from)
  const inCell = cellsOf(text.slice(start, lineEnd(text, from))).some(
    ({ inside }) => inside.from <= from - start && to - start <= inside.to,
  )
  return inCell ? words.replace(/(?<!\\)\|/g, '\\|') : words
}
