import { Prec, type Transaction } from '@codemirror/state'
import { type Command, EditorView, keymap } from '@codemirror/view'
import { yCollab, ySyncAnnotation } from 'y-codemirror.next'
import * as Y from 'yjs'
import { inTextOrder, type TextChange } from '#shared/plan/text'
import { changeText, textOf } from '#shared/review/documents'
import type { EditorProps } from './contract'
import { propsOf } from './props'

/** Kept by document, so that the history outlives an editor that is closed and opened again. */
const histories = new WeakMap<Y.Doc, Y.UndoManager>()

function historyOf(doc: Y.Doc) {
  // The binding adds its own origin, so only this person's changes are ever undone.
  const history = histories.get(doc) ?? new Y.UndoManager(textOf(doc), { trackedOrigins: new Set() })
  histories.set(doc, history)
  return history
}

/** Whether this person changed the text here, as against a change that arrived through the shared document. */
export const isOwnChange = (transaction: Transaction) =>
  transaction.docChanged && !transaction.annotation(ySyncAnnotation)

const travel =
  (direction: 'undo' | 'redo'): Command =>
  ({ state }) => {
    if (!state.readOnly) historyOf(propsOf(state).doc)[direction]()
    return true
  }

export const undo = travel('undo')
export const redo = travel('redo')

/** Makes changes that are undone together, and apart from the typing around them. */
export function changeInOneStep(view: EditorView, changes: readonly TextChange[]) {
  const history = historyOf(propsOf(view.state).doc)
  history.stopCapturing()
  view.dispatch({ changes: inTextOrder(changes) })
  history.stopCapturing()
}

/** The same for a plan that is not on the screen. Returns what undoes it, as the plan's editor can too. */
export function changeUnseen(doc: Y.Doc, changes: readonly TextChange[]): () => void {
  const history = historyOf(doc)
  history.addTrackedOrigin(changeUnseen)
  history.stopCapturing()
  changeText(doc, changes, changeUnseen)
  history.stopCapturing()
  return () => void history.undo()
}

export const sharedText = ({ doc, awareness }: Pick<EditorProps, 'doc' | 'awareness'>) => [
  yCollab(textOf(doc), awareness, { undoManager: historyOf(doc) }),
  // The binding answers the native Undo and Redo without asking whether the editor is read-only.
  Prec.high(EditorView.domEventHandlers({ beforeinput: (_, view) => view.state.readOnly })),
  keymap.of([
    { key: 'Mod-z', run: undo, shift: redo },
    { key: 'Ctrl-y', mac: 'Mod-Shift-z', run: redo },
  ]),
]
