import type { Transaction } from '@codemirror/state'
import { type Command, EditorView, keymap } from '@codemirror/view'
import { yCollab, ySyncAnnotation } from 'y-codemirror.next'
import { inTextOrder, type TextChange } from '#shared/plan/text'
import { textOf } from '#shared/review/documents'
import { tell } from '../ui/toasts'
import type { EditorProps } from './contract'
import { historyOf, travelIn } from './histories'
import { propsOf } from './props'
import { whyReadOnly } from './review/refusal'

/** Whether this person changed the text here, as against a change that arrived through the shared document. */
export const isOwnChange = (transaction: Transaction) =>
  transaction.docChanged && !transaction.annotation(ySyncAnnotation)

/** The user event of a change that a command made, such as a quick fix. It never joins the typing around it. */
const wholeEdit = 'command'

const recordOwnChanges = EditorView.updateListener.of(({ transactions, state }) => {
  for (const transaction of transactions.filter(isOwnChange)) {
    if (transaction.isUserEvent('undo') || transaction.isUserEvent('redo')) continue
    const typedAt = transaction.isUserEvent(wholeEdit) ? undefined : performance.now()
    historyOf(propsOf(state).id).record(transaction.startState.doc, transaction.changes, typedAt)
  }
})

const travel =
  (direction: 'undo' | 'redo'): Command =>
  (view) => {
    const { state } = view
    if (state.readOnly) tell(whyReadOnly(state))
    const found = state.readOnly ? undefined : travelIn(propsOf(state).id, direction, state.doc)
    if (!found) return true
    const changes = state.changes(found)
    const selection = found[0] && { anchor: changes.mapPos(found[0].to, 1) }
    view.dispatch({ changes, selection, scrollIntoView: true, userEvent: direction })
    return true
  }

export const undo = travel('undo')
export const redo = travel('redo')

/** Whether a labelled action made the change, such as a finding's fix. No other change passes in Review mode. */
export const isRequested = (transaction: Transaction) => transaction.isUserEvent(wholeEdit)

/** Makes a labelled action's changes, which are undone together and apart from the typing around them. */
export function changeOnRequest(view: EditorView, changes: readonly TextChange[]) {
  const { doc, readOnly } = view.state
  view.dispatch({ changes: inTextOrder(changes), userEvent: wholeEdit })
  if (readOnly && view.state.doc !== doc) tell('That changed the plan. To undo it, switch to Edit.')
}

export const sharedText = ({ doc, awareness }: Pick<EditorProps, 'doc' | 'awareness'>) => [
  yCollab(textOf(doc), awareness, { undoManager: false }),
  recordOwnChanges,
  // The browser's own menus send these.
  EditorView.domEventHandlers({
    beforeinput: ({ inputType }, view) =>
      inputType === 'historyUndo' ? undo(view) : inputType === 'historyRedo' && redo(view),
  }),
  keymap.of([
    { key: 'Mod-z', run: undo, shift: redo },
    { key: 'Ctrl-y', mac: 'Mod-Shift-z', run: redo },
  ]),
]
