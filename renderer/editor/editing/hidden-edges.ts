import { EditorSelection, EditorState, type Line, Prec, Transaction } from '@codemirror/state'
import { type Command, keymap } from '@codemirror/view'
import type { Range } from '#shared/plan/text'
import { outlineAt } from '../outline'
import { partsIn } from '../typeset/drawing'
import { clip } from '../typeset/ranges'
import { isEditing, keyedChange } from './keyed-change'

/** Where a line seems to start: after the indentation that is never shown. */
function shownStart(state: EditorState, line: Line): number {
  if (!/^[ \t]+\S/.test(line.text)) return line.from
  const indentation = partsIn(state, line, () => []).find(
    (part) => part.kind === 'markup' && !part.owner && part.from === line.from && part.to > part.from,
  )
  return indentation?.to ?? line.from
}

/** The innermost closed element whose content holds an offset. */
const contentAt = (state: EditorState, at: number) =>
  outlineAt(state, at).tags.findLast(
    ({ tag, content }) => tag.closed && content.from <= at && at <= content.to,
  )?.content

/** Where a field's words end, if its closing tags follow them to the end of the line. */
function endOfField(state: EditorState, line: Line): number | undefined {
  const at = line.from + line.text.search(/(?<=\S)(?:<\/[\w-]+>){1,4}$/)
  return at > line.from && contentAt(state, at)?.to === at ? at : undefined
}

/** The caret rests neither before hidden indentation nor, unless it comes from the field's end, after its closing tag. */
function restingPlace(state: EditorState, head: number): number {
  const { head: last } = state.selection.main
  const line = state.doc.lineAt(head)
  if (head === line.to) {
    const end = endOfField(state, line)
    return end === undefined || (end <= last && last <= line.to) ? head : end
  }
  return head === line.from ? shownStart(state, line) : head
}

/** What `Backspace` or `Delete` takes. Hidden indentation goes with its line break, and a field's tags stay. */
function toDelete(state: EditorState, { from, to }: Range): Range {
  const { head } = state.selection.main
  const [line, last] = [state.doc.lineAt(head), state.doc.lineAt(to)]
  if (to === head && from === line.from && from > 0 && head === shownStart(state, line)) from--
  else if (from === head && head > line.from && to === last.from) to = shownStart(state, last)
  return clip({ from, to }, contentAt(state, head) ?? { from, to })
}

const keepOffHidden = EditorState.transactionFilter.of((transaction) => {
  const { startState: state, newSelection } = transaction
  if (!isEditing(state)) return transaction
  if (transaction.isUserEvent('select') && !transaction.docChanged) {
    const { head, empty, goalColumn } = newSelection.main
    let at = empty ? restingPlace(state, head) : head
    if (at === head) return transaction
    // A step to the left over the indentation goes on to the line above.
    if (at > head && at === state.selection.main.head && !transaction.isUserEvent('select.pointer'))
      at = Math.max(0, head - 1)
    const cursor = EditorSelection.cursor(at, at > head ? 1 : -1, undefined, goalColumn)
    return [transaction, { selection: EditorSelection.create([cursor]) }]
  }
  const isKey = ['delete.backward', 'delete.forward'].some((event) => transaction.isUserEvent(event))
  const change = isKey && state.selection.main.empty ? keyedChange(transaction) : undefined
  if (!change) return transaction
  const range = toDelete(state, change)
  if (range.from === change.from && range.to === change.to) return transaction
  return { changes: range, scrollIntoView: true, userEvent: transaction.annotation(Transaction.userEvent) }
})

/** A second `Home` would go before the indentation, which the filter takes for a step to the left. */
const stayAtStart: Command = ({ state }) => {
  const { head, empty } = state.selection.main
  return empty && isEditing(state) && head === shownStart(state, state.doc.lineAt(head))
}

/** In Edit mode, keeps the caret and single keys away from characters that look like nothing. */
export const hiddenEdges = [
  keepOffHidden,
  Prec.high(
    keymap.of([
      { key: 'Home', run: stayAtStart },
      { mac: 'Cmd-ArrowLeft', run: stayAtStart },
      { mac: 'Ctrl-a', run: stayAtStart },
    ]),
  ),
]
