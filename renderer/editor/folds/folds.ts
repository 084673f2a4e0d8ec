import { type EditorState, Prec } from '@codemirror/state'
import { type Command, Decoration, EditorView, keymap } from '@codemirror/view'
import { findingPlaces } from '../findings/places'
import { propsField, propsOf } from '../props'
import { Diagram } from './diagram'
import { type Fold, foldedLines, foldState } from './fold-state'
import { toggleFold } from './fold-widget'
import { FrontmatterSummary } from './frontmatter'
import { showPeopleInside } from './people-inside'
import './folds.css'

const folded = Decoration.replace({ block: true })

function decorationsOf(state: EditorState, fold: Fold) {
  const { doc } = state
  const [first, last] = [doc.lineAt(fold.from), doc.lineAt(fold.to)]
  const lines = last.number - first.number + 1
  const widget = fold.kind === 'diagram' ? new Diagram(fold, lines) : new FrontmatterSummary(fold, lines)
  const above = Decoration.widget({ widget, block: true, side: -1 }).range(first.from)
  return fold.open
    ? [above]
    : [above, ...foldedLines(state, fold).map(({ from, to }) => folded.range(from, to))]
}

/** The keys that fold a section also close the fold around the caret, and open the one beside it. */
const turn =
  (open: boolean): Command =>
  (view) => {
    const { doc, selection } = view.state
    const line = doc.lineAt(selection.main.head)
    const reach = open ? 1 : 0
    const fold = view.state
      .field(foldState)
      .find((each) => each.open !== open && each.from - reach <= line.to && line.from <= each.to + reach)
    if (!fold || propsOf(view.state).mode === 'source') return false
    toggleFold(view, fold)
    return true
  }

/** Draws the frontmatter as a summary and each Mermaid block as a picture, with the text folded under it. */
export const folds = [
  foldState,
  showPeopleInside,
  EditorView.decorations.compute([foldState, propsField, findingPlaces.field], (state) =>
    propsOf(state).mode === 'source'
      ? Decoration.none
      : Decoration.set(
          state.field(foldState).flatMap((fold) => decorationsOf(state, fold)),
          true,
        ),
  ),
  Prec.high(
    keymap.of([
      { key: 'Ctrl-Shift-[', mac: 'Cmd-Alt-[', run: turn(false) },
      { key: 'Ctrl-Shift-]', mac: 'Cmd-Alt-]', run: turn(true) },
    ]),
  ),
]
