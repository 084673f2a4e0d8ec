import { ViewPlugin } from '@codemirror/view'

/**
 * A press on what cannot be typed in, such as a summary, a picture or the gutter, leaves the caret where it is.
 * The browser would move its selection or the focus there, and the next key would be lost.
 */
export const keepCaret = ViewPlugin.define((view) => {
  function press(event: MouseEvent) {
    const { target, button } = event
    if (view.state.readOnly || event.defaultPrevented) return
    if (button !== 0 || !(target instanceof Element)) return
    if (target.closest('[contenteditable]') === view.contentDOM) return
    event.preventDefault()
    if (!view.hasFocus) view.focus()
  }
  // The editor's own handlers are not told of a press in a widget or the gutter.
  view.scrollDOM.addEventListener('mousedown', press)
  return { destroy: () => view.scrollDOM.removeEventListener('mousedown', press) }
})
