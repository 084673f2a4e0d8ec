import { EditorView, ViewPlugin } from '@codemirror/view'

/** A banner that appears above the editor makes it shorter, which must not push the caret's line out of view. */
export const caretInSight = ViewPlugin.define((view) => {
  let height = 0
  const observer = new ResizeObserver(() => {
    const box = view.scrollDOM.getBoundingClientRect()
    const lost = height - box.height
    height = box.height
    const { head } = view.state.selection.main
    const caret = lost > 0 && view.hasFocus ? view.coordsAtPos(head) : null
    if (caret && caret.bottom > box.bottom && caret.top < box.bottom + lost)
      view.dispatch({ effects: EditorView.scrollIntoView(head) })
  })
  observer.observe(view.scrollDOM)
  return { destroy: () => observer.disconnect() }
})
