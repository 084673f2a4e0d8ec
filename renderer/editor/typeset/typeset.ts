import { type EditorState, type Range as Ranged, RangeSet } from '@codemirror/state'
import {
  BlockWrapper,
  Decoration,
  type DecorationSet,
  Direction,
  EditorView,
  ViewPlugin,
  type ViewUpdate,
} from '@codemirror/view'
import { parsed } from '../outline'
import { propsOf } from '../props'
import { type Decorations, drawnLines } from '../viewport-decorations'
import { highlighted, languagesLoaded } from './code'
import { partsIn } from './drawing'
import { followLinks } from './follow-link'
import { isJoined, joinedLines } from './joined-lines'
import type { Part } from './parts'
import { caretField, followCaret, showingIn } from './showing'

const hidden = Decoration.replace({})
const isolates = { ltr: Direction.LTR, rtl: Direction.RTL }

/**
 * CodeMirror takes its line height from the first short line of unmarked ASCII that it finds, and forgets every height
 * that it has measured when that changes. The page would jump, so a short line with a look of its own gets a mark.
 */
const unsampled = Decoration.mark({ class: 'cm-unsampled' })
const mayBeSampled = /^[ -~]{1,20}$/

/** What does not depend on the caret. */
function looksOf(state: EditorState, parts: Part[]) {
  const marks: Decorations = []
  const cells: Decorations = []
  const boxes: Ranged<BlockWrapper>[] = []
  const shortLines = new Set<number>()
  for (const part of parts) {
    const { from, to } = part
    if (part.kind === 'line') {
      const { className, attributes } = part
      const line = state.doc.lineAt(from)
      if (isJoined(state, line.from)) continue
      marks.push(Decoration.line({ class: className, attributes }).range(line.from))
      if (mayBeSampled.test(line.text)) shortLines.add(line.from)
    } else if (part.kind === 'addition') marks.push(Decoration.widget(part).range(from))
    else if (part.kind === 'box')
      boxes.push(
        BlockWrapper.create({ tagName: 'div', attributes: { class: part.className } }).range(from, to),
      )
    else if (part.kind === 'style' && from < to) {
      const { className, attributes, flow } = part
      const spec = { class: className, attributes }
      if (flow === 'cell') cells.push(Decoration.mark({ ...spec, inclusive: true }).range(from, to))
      else marks.push(Decoration.mark({ ...spec, bidiIsolate: flow && isolates[flow] }).range(from, to))
    }
  }
  if (propsOf(state).mode !== 'source')
    for (const start of shortLines) marks.push(unsampled.range(start, start + 1))
  return {
    marks: Decoration.set(marks, true),
    cells: Decoration.set(cells, true),
    boxes: BlockWrapper.set(boxes, true),
  }
}

/** The markup that is hidden, and the markup that shows around the caret. */
function markupOf(state: EditorState, parts: Part[]) {
  const shows = showingIn(state)
  const gone: Decorations = []
  const shown: Decorations = []
  for (const part of parts) {
    const { from, to } = part
    if ((part.kind !== 'markup' && part.kind !== 'stand-in') || from >= to) continue
    if (shows(part)) {
      const attributes = { style: `--length: ${to - from}` }
      shown.push(Decoration.mark({ class: `cm-markup ${part.className}`, attributes }).range(from, to))
    } else
      gone.push(
        (part.kind === 'markup' ? hidden : Decoration.replace({ widget: part.widget })).range(from, to),
      )
  }
  return { gone: Decoration.set(gone, true), shown: Decoration.set(shown, true) }
}

const inputs = (state: EditorState) => [
  state.field(parsed),
  state.field(languagesLoaded),
  propsOf(state).mode,
  propsOf(state).activeStep,
]

class Drawing {
  parts: Part[] = []
  sets: Record<'marks' | 'cells' | 'gone' | 'shown', DecorationSet> & { boxes: RangeSet<BlockWrapper> }

  constructor(view: EditorView) {
    this.sets = this.draw(view)
  }

  draw(view: EditorView) {
    const { state } = view
    this.parts = drawnLines(view).flatMap((lines) =>
      partsIn(state, lines, (language, text) => highlighted(view, language, text)),
    )
    return { ...looksOf(state, this.parts), ...markupOf(state, this.parts) }
  }

  update({ view, state, startState, docChanged, viewportChanged }: ViewUpdate) {
    const before = inputs(startState)
    if (docChanged || viewportChanged || inputs(state).some((input, index) => input !== before[index]))
      this.sets = this.draw(view)
    else if (
      state.field(caretField) !== startState.field(caretField) ||
      (state !== startState && this.parts.some((part) => 'folded' in part))
    )
      this.sets = { ...this.sets, ...markupOf(state, this.parts) }
  }
}

const drawing = ViewPlugin.fromClass(Drawing)

const setOf = (name: 'marks' | 'cells' | 'gone' | 'shown') => (view: EditorView) =>
  view.plugin(drawing)?.sets[name] ?? Decoration.none

/** Draws the lines on screen as a document. The text stays the editor's own, so every other mark works inside it. */
export const typeset = [
  languagesLoaded,
  followCaret,
  followLinks,
  joinedLines,
  drawing,
  EditorView.decorations.of(setOf('gone')),
  EditorView.decorations.of(setOf('shown')),
  EditorView.decorations.of(setOf('marks')),
  EditorView.outerDecorations.of(setOf('cells')),
  EditorView.blockWrappers.of((view) => view.plugin(drawing)?.sets.boxes ?? RangeSet.empty),
  EditorView.atomicRanges.of(setOf('gone')),
  EditorView.bidiIsolatedRanges.of(setOf('marks')),
  EditorView.perLineTextDirection.of(true),
]
