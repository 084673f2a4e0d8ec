import { Prec } from '@codemirror/state'
import { EditorView, keymap } from '@codemirror/view'
import { annotate } from '../annotating'
import type { Annotation, Opening } from '../contract'
import { notify } from '../notice'
import { whyReadOnly } from './refusal'

/** What typing does in a read-only editor: over a selection it starts a thread, and elsewhere it says how to edit. */
export function typeOver(view: EditorView, kind: Annotation, opening?: Opening) {
  const { state } = view
  if (!state.readOnly) return false
  if (state.selection.main.empty || !annotate(view, kind, opening))
    view.dispatch({ effects: notify(whyReadOnly(state)) })
  return true
}

const suggestDeletion = (view: EditorView) => typeOver(view, 'delete')

export const reviewTyping = [
  Prec.high(keymap.of(['Backspace', 'Delete'].map((key) => ({ key, run: suggestDeletion })))),
  EditorView.domEventHandlers({
    beforeinput({ inputType, data, isComposing }, view) {
      if (isComposing || inputType.startsWith('history')) return false
      if (inputType.startsWith('delete')) return suggestDeletion(view)
      // The browser would otherwise change the page, as Mod+B does, even though the text stays.
      return inputType.startsWith('insert')
        ? typeOver(view, 'comment', { text: data ?? '' })
        : view.state.readOnly
    },
    paste: ({ clipboardData }, view) =>
      typeOver(view, 'comment', {
        text: clipboardData?.getData('text/plain') ?? '',
        files: [...(clipboardData?.files ?? [])],
      }),
    // A press inside the selection would begin to drag its text. A reader means to select anew.
    mousedown({ button, shiftKey, detail, clientX: x, clientY: y }, view) {
      const { readOnly, selection } = view.state
      if (readOnly && !selection.main.empty && button === 0 && detail === 1 && !shiftKey)
        view.dispatch({ selection: { anchor: view.posAtCoords({ x, y }, false) } })
    },
  }),
  // On a touch screen, a tap must not bring up the keyboard.
  EditorView.contentAttributes.of(({ state }) =>
    state.readOnly && matchMedia('(pointer: coarse)').matches ? { inputmode: 'none' } : null,
  ),
]
