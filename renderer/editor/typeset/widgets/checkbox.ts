import { type EditorView, WidgetType } from '@codemirror/view'
import { element, named } from '../../element'

function toggle(view: EditorView, dom: HTMLElement, checked: boolean) {
  const start = view.posAtDOM(dom)
  const from = start + view.state.sliceDoc(start, start + 10).indexOf('[') + 1
  view.dispatch({ changes: { from, to: from + 1, insert: checked ? ' ' : 'x' }, userEvent: 'input' })
}

/** A click ticks it, unless the text is read-only. */
export class Checkbox extends WidgetType {
  constructor(readonly checked: boolean) {
    super()
  }

  override eq(other: Checkbox) {
    return other.checked === this.checked
  }

  toDOM(view: EditorView) {
    const dom = element('span', this.checked ? 'cm-checkbox cm-checked' : 'cm-checkbox')
    dom.addEventListener('mousedown', (event) => event.preventDefault())
    dom.addEventListener('click', () => view.state.readOnly || toggle(view, dom, this.checked))
    return named(dom, 'img', this.checked ? 'Done' : 'Not done')
  }
}
