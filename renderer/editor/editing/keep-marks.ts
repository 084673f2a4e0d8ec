import { EditorState, Transaction, type TransactionSpec } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { deletionOf } from '#shared/plan/edit/deletion'
import { parsePlan } from '#shared/plan/parse'
import { propsOf } from '../props'
import { isEditing, keyedChange } from './keyed-change'

/** Typing over the selection, if that would take a mark without its partner and so has to be done otherwise. */
function overSelection(state: EditorState, typed: string): TransactionSpec | undefined {
  const { main } = state.selection
  if (main.empty || !isEditing(state)) return undefined
  const text = state.doc.toString()
  const { plan } = propsOf(state)
  const { caret, ...change } = deletionOf(plan.text === text ? plan : parsePlan(text), main, typed)
  if (change.from === main.from && change.to === main.to && change.insert === typed) return undefined
  return { changes: change, selection: { anchor: caret }, scrollIntoView: true }
}

/** Markup is hidden while text is selected, so what replaces a selection keeps the marks that other text needs. */
export const keepMarks = [
  EditorState.transactionFilter.of((transaction) => {
    const { startState } = transaction
    const { from, to } = startState.selection.main
    const change = keyedChange(transaction)
    const spec = change?.from === from && change.to === to && overSelection(startState, change.insert)
    return spec ? { ...spec, userEvent: transaction.annotation(Transaction.userEvent) } : transaction
  }),
  // An input method's changes cannot be altered, so the selection goes before the first of them.
  EditorView.domEventObservers({
    compositionstart(_, view) {
      const spec = overSelection(view.state, '')
      if (spec) view.dispatch(spec)
    },
  }),
]
