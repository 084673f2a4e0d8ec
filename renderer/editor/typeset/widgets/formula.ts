import { type EditorView, WidgetType } from '@codemirror/view'
import { loadable } from '../../../ui/on-demand'
import { element } from '../../element'

const katex = loadable(() => import('./katex'))

/** Shows its source until KaTeX has loaded, and for good if it never does. */
export class Formula extends WidgetType {
  constructor(
    readonly tex: string,
    readonly display: boolean,
  ) {
    super()
  }

  override eq(other: Formula) {
    return other.tex === this.tex && other.display === this.display
  }

  override ignoreEvent() {
    return false
  }

  toDOM(view: EditorView) {
    const source = element('span', 'cm-tex', this.tex)
    const dom = element('span', this.display ? 'cm-formula cm-formula-display' : 'cm-formula', source)
    dom.dir = 'ltr'
    katex().then(
      ({ drawFormula }) => {
        drawFormula(this.tex, dom, this.display)
        view.requestMeasure()
      },
      () => {},
    )
    return dom
  }
}
