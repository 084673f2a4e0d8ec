import { type EditorView, WidgetType } from '@codemirror/view'
import { counted } from '#shared/checks/wording'
import { button } from '../element'
import { type Fold, foldState, setFold } from './fold-state'

/** Closing takes the caret out of the fold, where it could no longer be seen. */
export function toggleFold(view: EditorView, { from, to, open }: Fold) {
  const { head } = view.state.selection.main
  const leaves = open && head >= from && head <= to
  view.dispatch({
    effects: setFold.of({ at: from, open: !open }),
    selection: leaves ? { anchor: Math.min(to + 1, view.state.doc.length) } : undefined,
  })
}

/** The fold that a widget's element stands above now. Its offsets change with every edit before it. */
export function foldAt(view: EditorView, dom: HTMLElement) {
  const at = view.posAtDOM(dom)
  return view.state.field(foldState).find(({ from, to }) => from <= at && at <= to)
}

/** The summary or picture above a fold. Its element is kept when the fold opens, so that its button keeps the focus. */
export abstract class FoldWidget<Kind extends Fold['kind']> extends WidgetType {
  constructor(
    readonly fold: Fold & { kind: Kind },
    readonly lines: number,
  ) {
    super()
  }

  override eq({ fold, lines }: FoldWidget<Kind>) {
    return fold.source === this.fold.source && fold.open === this.fold.open && lines === this.lines
  }

  protected toggle(view: EditorView, dom: HTMLElement) {
    return button('cm-fold-button cm-fold-toggle', () => {
      const fold = foldAt(view, dom)
      if (fold) toggleFold(view, fold)
    })
  }

  protected showState(dom: HTMLElement, label: (size: string) => string) {
    dom.dataset.open = String(this.fold.open)
    const toggle = dom.querySelector('.cm-fold-toggle')
    if (!toggle) return
    toggle.textContent = label(counted(this.lines, 'line'))
    toggle.ariaExpanded = String(this.fold.open)
  }
}
