import { EditorState, Transaction, type TransactionSpec } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { deletionOf } from '#shared/plan/edit/deletion'
import { parsePlan } from '#shared/plan/parse'
import { isComposing } from '../../ui/keys'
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

/** An input method's changes cannot be altered, so a selection that cuts a pair goes before the first of them. */
function clearForComposing(view: EditorView) {
  const spec = overSelection(view.state, 'x') && overSelection(view.state, '')
  if (spec) view.dispatch(spec)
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
  // An input method's first key comes before its composition. Dictation and handwriting have no key.
  EditorView.domEventObservers({
    keydown(event, view) {
      if (isComposing(event)) clearForComposing(view)
    },
    compositionstart: (_, view) => clearForComposing(view),
  }),
  // Left to itself, the browser would merge the cells and blocks that the selection crosses.
  EditorView.domEventHandlers({
    beforeinput({ inputType, data }, view) {
      const { state } = view
      if (inputType !== 'insertText' || !data || view.composing) return false
      if (state.selection.main.empty || !isEditing(state)) return false
      view.dispatch(state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true })
      return true
    },
  }),
]
