import { type EditorView, WidgetType } from '@codemirror/view'
import { copy } from '../../../ui/clipboard'
import { button } from '../../element'

/** Stands at the end of an opening fence, and copies the `length` characters after it without their common lead. */
export class CopyButton extends WidgetType {
  constructor(
    readonly length: number,
    readonly lead: number,
    readonly quoted: boolean,
  ) {
    super()
  }

  override eq(other: CopyButton) {
    return other.length === this.length && other.lead === this.lead && other.quoted === this.quoted
  }

  toDOM(view: EditorView) {
    const dom = button('cm-copy', () => {
      const from = view.posAtDOM(dom)
      const lead = new RegExp(`^[ \\t${this.quoted ? '>' : ''}]{0,${this.lead}}`, 'gm')
      copy(view.state.sliceDoc(from + 1, from + this.length).replace(lead, ''))
    })
    // Tab always leads out of the editor.
    return Object.assign(dom, { ariaLabel: 'Copy the code', tabIndex: -1 })
  }
}
