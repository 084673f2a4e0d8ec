import { Decoration, EditorView } from '@codemirror/view'
import { caretInSight } from './caret-in-sight'
import { propsOf } from './props'

const held = Decoration.mark({ class: 'cm-held-selection' })

export const selection = [
  caretInSight,
  EditorView.updateListener.of(({ state, startState, selectionSet }) => {
    const { main } = state.selection
    if (selectionSet || !main.eq(startState.selection.main))
      propsOf(state).onSelection({ from: main.from, to: main.to })
  }),
  // The browser's own selection goes with the focus, but a person writing a comment still needs to see it.
  EditorView.decorations.of(({ hasFocus, state }) => {
    const { from, to } = state.selection.main
    return hasFocus || from === to ? Decoration.none : Decoration.set(held.range(from, to))
  }),
]
