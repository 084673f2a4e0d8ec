import { EditorView } from '@codemirror/view'

/**
 * The effect that keeps the reader's place while the text is laid out afresh: the caret stays at its height
 * if it is in sight, and otherwise the top line does.
 */
export function keepPlace(view: EditorView) {
  const { head } = view.state.selection.main
  const { top, bottom } = view.scrollDOM.getBoundingClientRect()
  const caret = view.scrollDOM.scrollTop > 0 && view.coordsAtPos(head)
  return caret && caret.top >= top && caret.bottom <= bottom
    ? EditorView.scrollIntoView(head, { y: 'start', yMargin: caret.top - top })
    : view.scrollSnapshot()
}
