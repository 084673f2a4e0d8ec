import { lineEnd, lineStart } from '../lines'
import { blockOf, tableRows, type Block } from './markdown-blocks'
import { isFinished, leadOf, type Lead } from './step-lead'
import type { Located } from '../text'

const columnNamed = (names: string) => new RegExp(`^[*_]{0,2}(?:${names})[*_]{0,2}$`, 'i')
const stepColumn = columnNamed(
  '(?:step|task)s?(?: (?:name|title|description))?|шаги?|задач[аи]|ステップ|タスク|手順|作業|步骤|任务|단계|작업|passo|paso|tarefa|tarea',
)
const workColumn = columnNamed(
  'actions?|changes?|description|what(?: to do)?|work|title|name|действие|описание|что (?:с?делать|делаем)|изменени[ея]|(?:作業|変更|実装)?内容|概要|操作|描述|说明|改动|내용',
)

/** A cell that only numbers its row: `2`, `2.`, `[2]`, `T002`, `Step 2`. */
function numbering({ value }: Located): Lead | undefined {
  const lead = value.length < 20 ? leadOf(`${value.replace(/(?<=\d)(?=\**$)/, '.')} `) : undefined
  return lead?.label && lead.title.from === lead.title.to ? lead : undefined
}

export interface TableSteps {
  /** Each row as a block, with a lead that finds its number and its title. */
  rows: Block[]
  numbered: boolean
  /** The rows have ids such as `TASK-001`, which make them tasks wherever the table stands. */
  identified: boolean
  /** A column is called "Step" or "Task". */
  named: boolean
}

/** A table's rows as steps, if one of its columns could hold their titles. */
export function tableSteps(text: string, table: Block): TableSteps | undefined {
  const thirdLine = lineEnd(text, lineEnd(text, lineEnd(text, table.from) + 1) + 1)
  const [header = [], first = []] = tableRows(text, { from: table.from, to: Math.min(table.to, thirdLine) })
  const numbered = first[0] !== undefined && numbering(first[0]) !== undefined
  const columnOf = (name: RegExp) =>
    header.findIndex(({ value }, index) => name.test(value) && !(numbered && index === 0))
  const column = [stepColumn, workColumn].map(columnOf).find((index) => index !== -1)
  const named = header.some(({ value }) => stepColumn.test(value))
  if (column === undefined && !(numbered && named)) return undefined
  const rows = tableRows(text, table)
    .slice(1)
    .flatMap((cells) => {
      const [number] = cells
      const title = cells[column ?? 1]
      if (!number || !title) return []
      const from = lineStart(text, number.range.from)
      const row = blockOf('row', from, lineEnd(text, from), table.depth)
      const own = leadOf(title.value)
      const counted = numbered ? numbering(number) : undefined
      const at = title.range.from - from
      row.head = text.slice(row.from, row.to)
      row.lead = {
        ...own,
        label: (counted ?? own).label,
        labelFrom: counted ? number.range.from - from + counted.labelFrom : at + own.labelFrom,
        title: {
          from: at + (own.label && !own.bold && !counted ? own.title.from : 0),
          to: at + title.value.length,
        },
        end: at + title.value.length,
        done: cells.some((cell) => cell !== title && isFinished(`(${cell.value})`)) || own.done,
      }
      return row
    })
  return { rows, numbered, named, identified: numbered && /^\W*TASK-\d/.test(first[0]?.value ?? '') }
}
