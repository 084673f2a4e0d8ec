import { EditorSelection, EditorState, Prec, Transaction, type TransactionSpec } from '@codemirror/state'
import { type Command, EditorView, keymap } from '@codemirror/view'
import type { Range, TextChange } from '#shared/plan/text'
import { propsOf } from '../props'
import { blocksIn } from '../typeset/markdown/blocks'
import type { Row } from '../typeset/markdown/leads'
import { scopeOf } from '../typeset/markdown/scope'
import { cellsOf } from '#shared/plan/markdown/table-cells'
import { clip, moved, touch } from '../typeset/ranges'
import { keyedChange } from './keyed-change'

const holds = (range: Range, at: number) => touch(range, { from: at, to: at })

function cellsIn({ words, start }: Row, columns: number) {
  return cellsOf(words, columns).map((cell) => ({
    ...moved(cell, start),
    inside: moved(cell.inside, start),
    words: moved(cell.words, start),
  }))
}

/** The drawn table row at an offset, and the cell between whose bars the offset lies. The row of dashes is plain text. */
function placeAt(state: EditorState, at: number) {
  const line = state.doc.lineAt(at)
  if (propsOf(state).mode === 'source' || !line.text.includes('|')) return undefined
  const block = blocksIn(state, scopeOf(state.doc, line), []).find(({ rows }) =>
    rows.some((row) => row.line.from === line.from),
  )
  if (block?.kind !== 'table') return undefined
  const rows = block.rows.toSpliced(1, 1)
  const index = rows.findIndex((row) => row.line.from === line.from)
  const row = rows[index]
  if (!row) return undefined
  const columns = cellsOf(block.rows[0].words).length
  const cells = cellsIn(row, columns)
  const column = cells.findIndex(({ inside }) => holds(inside, at))
  return { row, above: rows[index - 1], below: rows[index + 1], columns, cells, column, cell: cells[column] }
}

/** Keeps the caret among a cell's words. One step out of them goes to the next cell, or to the end of the row. */
function caretInWords(transaction: Transaction): TransactionSpec | undefined {
  const { startState, newSelection } = transaction
  const { head, empty, goalColumn } = newSelection.main
  const place = empty ? placeAt(startState, head) : undefined
  if (!place || place.cells.some(({ words }) => holds(words, head))) return undefined
  const { cells, row } = place
  const start = startState.selection.main.head
  // An arrow key passes one character, or hidden padding. Home, End and a click go further.
  const isStep =
    !transaction.isUserEvent('select.pointer') &&
    Math.abs(head - start) < 200 &&
    /^(?: +|.)$/.test(startState.sliceDoc(Math.min(start, head), Math.max(start, head)))
  const last = isStep ? start : -1
  const before = cells.findLast(({ words }) => words.to < head)?.words.to
  const after = cells.find(({ words }) => words.from > head)?.words.from
  const nearer = (place.cell ? head < place.cell.words.from : before === undefined) ? after : before
  const stepped =
    last === before ? (after ?? row.line.to) : last === after ? (before ?? row.line.from) : undefined
  const at = stepped ?? nearer ?? head
  return {
    selection: EditorSelection.create([
      EditorSelection.cursor(at, at === before ? -1 : 1, undefined, goalColumn),
    ]),
  }
}

/** Keeps a key or a paste to the cell that it is in: no bar is deleted, and none is added to a row that has them all. */
function changeInCell(transaction: Transaction, change: TextChange): TransactionSpec | undefined {
  const { startState } = transaction
  const { from, to, empty } = startState.selection.main
  const place = placeAt(startState, from)
  const cell = place?.cell
  if (!cell || !touch(change, { from, to })) return undefined

  const room = { from: Math.min(cell.words.from, from), to: Math.max(cell.words.to, to) }
  const range = empty ? clip(change, room) : change
  let { insert } = change
  if (
    place.cells.length === place.columns &&
    cell.inside.to < place.row.line.to &&
    holds(cell.inside, change.from)
  ) {
    const previous = startState.sliceDoc(range.from - 1, range.from)
    insert = insert
      .replace(/\|/g, (bar, index: number) => ((insert[index - 1] ?? previous) === '\\' ? bar : '\\|'))
      .replace(/\n[ \t]*/g, '<br>')
  }
  const guard =
    insert.endsWith('\\') && range.to === cell.inside.to && range.to < place.row.line.to ? ' ' : ''
  if (insert + guard === change.insert && range.from === change.from && range.to === change.to)
    return undefined
  return {
    changes: { from: range.from, to: range.to, insert: insert + guard },
    selection: { anchor: range.from + insert.length },
    userEvent: transaction.annotation(Transaction.userEvent),
  }
}

const keepToCells = EditorState.transactionFilter.of((transaction) => {
  if (transaction.isUserEvent('select') && !transaction.docChanged) {
    const spec = caretInWords(transaction)
    return spec ? [transaction, spec] : transaction
  }
  const change = keyedChange(transaction)
  return (change && changeInCell(transaction, change)) || transaction
})

/** An input method's bar is typed again once it is final, which escapes it. */
const composedBars = EditorView.domEventObservers({
  compositionend({ data }, view) {
    if (!data.includes('|')) return
    setTimeout(() => {
      const { head } = view.state.selection.main
      const from = head - data.length
      if (view.composing || from < 0 || view.state.sliceDoc(from, head) !== data) return
      const without = view.state.update({ changes: { from, to: head } }).state
      const typed = without.update({ ...without.replaceSelection(data), userEvent: 'input.type' })
      const insert = typed.newDoc.sliceString(from, typed.newSelection.main.head)
      if (insert !== data)
        view.dispatch({ changes: { from, to: head, insert }, selection: { anchor: from + insert.length } })
    })
  },
})

/** Tab selects the next cell's words, and Shift+Tab the last one's. At the table's ends it leaves the editor as ever. */
const tabInCell =
  (direction: 1 | -1): Command =>
  (view) => {
    const { state } = view
    const place = state.readOnly ? undefined : placeAt(state, state.selection.main.head)
    if (!place?.cell) return false
    const beside = direction === 1 ? place.below : place.above
    const next =
      place.cells[place.column + direction] ??
      (beside && cellsIn(beside, place.columns).at(direction === 1 ? 0 : -1))
    if (next)
      view.dispatch({ selection: { anchor: next.words.from, head: next.words.to }, scrollIntoView: true })
    return next !== undefined
  }

/** Enter goes to the cell below. In the last row it adds a row, and in an empty last row it ends the table. */
const enterInCell: Command = (view) => {
  const { state } = view
  const place = state.readOnly ? undefined : placeAt(state, state.selection.main.head)
  if (!place?.cell || place.cell.inside.to === place.row.line.to) return false
  const { row, below, columns, column, cells, above } = place
  const go = (anchor: number, changes?: TextChange) =>
    view.dispatch({ changes, selection: { anchor }, scrollIntoView: true })
  const lead = state.sliceDoc(row.line.from, row.start)
  if (below) go(cellsIn(below, columns)[column]?.words.to ?? below.line.to)
  else if (above && cells.every(({ words }) => words.from === words.to))
    go(row.start + 1, { from: row.line.from, to: row.line.to, insert: `\n${lead}` })
  else {
    const end = above ? row.line.to : state.doc.lineAt(row.line.to + 1).to
    go(end + lead.length + 3, { from: end, to: end, insert: `\n${lead}|${'  |'.repeat(columns)}` })
  }
  return true
}

export const tableEditing = [
  keepToCells,
  composedBars,
  Prec.high(
    keymap.of([
      { key: 'Enter', run: enterInCell },
      { key: 'Tab', run: tabInCell(1), shift: tabInCell(-1) },
    ]),
  ),
]
