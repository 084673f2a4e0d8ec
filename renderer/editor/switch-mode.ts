import { Compartment } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import type { Mode } from './contract'

/** A mode changes the lines' heights by style sheets alone. CodeMirror measures them again only for a new theme. */
const themes = { review: EditorView.theme({}), edit: EditorView.theme({}), source: EditorView.theme({}) }
const theme = new Compartment()

export const modeTheme = (mode: Mode) => theme.of(themes[mode])

/**
 * The effect that keeps the reader's place while the text is laid out afresh: the caret stays at its height
 * if it is in sight, and otherwise the top line does.
 */
function keepPlace(view: EditorView) {
  const { head } = view.state.selection.main
  const { top, bottom } = view.scrollDOM.getBoundingClientRect()
  const caret = view.scrollDOM.scrollTop > 0 && view.coordsAtPos(head)
  return caret && caret.top >= top && caret.bottom <= bottom
    ? EditorView.scrollIntoView(head, { y: 'start', yMargin: caret.top - top })
    : view.scrollSnapshot()
}

/** The effects that go with a new mode. */
export const switching = (view: EditorView, mode: Mode) => [theme.reconfigure(themes[mode]), keepPlace(view)]
