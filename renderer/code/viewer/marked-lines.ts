import { type EditorState, RangeSet, StateEffect, StateField } from '@codemirror/state'
import { EditorView, gutterLineClass, GutterMarker } from '@codemirror/view'
import type { Lines } from '#shared/checks/reference'
import type { Range } from '#shared/plan/text'
import { lineStyle, viewportDecorations } from '../../editor/viewport-decorations'

const setMarked = StateEffect.define<Range | undefined>()

/** The marked text. It follows its code when the file changes. */
const marked = StateField.define<Range | undefined>({
  create: () => undefined,
  update(range, { effects, changes }) {
    const effect = effects.find((each) => each.is(setMarked))
    if (effect) return effect.value
    if (!range || changes.empty) return range
    const [from, to] = [changes.mapPos(range.from, 1), changes.mapPos(range.to, -1)]
    return from < to ? { from, to } : undefined
  },
})

export const markedRange = (state: EditorState) => state.field(marked)

/** The lines that have any of their text in a range, or in none. */
export function linesIn({ doc }: EditorState, range?: Range) {
  if (!range || range.from > range.to) return []
  const [first, last] = [doc.lineAt(range.from).number, doc.lineAt(range.to).number]
  return Array.from({ length: last - first + 1 }, (_, index) => doc.line(first + index))
}

class MarkedNumber extends GutterMarker {
  override elementClass = 'cm-marked'
}
const markedNumber = new MarkedNumber()

export const markedLines = [
  marked,
  viewportDecorations(
    (state) => [state.field(marked)],
    ({ state }, drawn) => {
      const range = state.field(marked)
      const seen = range && { from: Math.max(range.from, drawn.from), to: Math.min(range.to, drawn.to) }
      return linesIn(state, seen).map(({ from }) => lineStyle(from, 'cm-marked'))
    },
  ),
  gutterLineClass.compute([marked], (state) =>
    RangeSet.of(linesIn(state, state.field(marked)).map(({ from }) => markedNumber.range(from))),
  ),
]

/** Marks the lines, and puts the cursor and the view there. With none, or past the end, it goes to the start or the end. */
export function goToLines(view: EditorView, lines?: Lines): void {
  const { doc } = view.state
  const line = (number: number) => doc.line(Math.max(1, Math.min(number, doc.lines)))
  const { from } = line(lines?.first ?? 1)
  const range = lines && lines.first <= doc.lines ? { from, to: line(lines.last).to } : undefined
  view.dispatch({
    selection: { anchor: from },
    effects: [
      setMarked.of(range),
      EditorView.scrollIntoView(from, { y: 'start', yMargin: view.scrollDOM.clientHeight / 4 }),
    ],
  })
}
