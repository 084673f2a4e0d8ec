import { EditorView, ViewPlugin } from '@codemirror/view'

/** A banner, or a comment that grows, makes the editor shorter. That must not push the caret or the selection out of view. */
export const caretInSight = ViewPlugin.define((view) => {
  let height = 0
  const observer = new ResizeObserver(() => {
    const box = view.scrollDOM.getBoundingClientRect()
    const lost = height - box.height
    height = box.height
    const { head, empty } = view.state.selection.main
    const caret = lost > 0 && (view.hasFocus || !empty) ? view.coordsAtPos(head) : null
    if (caret && caret.bottom > box.bottom && caret.top < box.bottom + lost)
      view.dispatch({ effects: EditorView.scrollIntoView(head) })
  })
  observer.observe(view.scrollDOM)
  return { destroy: () => observer.disconnect() }
})
