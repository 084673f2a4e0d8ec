import type { EditorView } from '@codemirror/view'
import type { Range } from '#shared/plan/text'
import { leadOf } from '../line-lead'
import { parsed } from '../outline'
import { propsOf } from '../props'
import { type Decorations, lineStyle, mark, viewportDecorations } from '../viewport-decorations'
import { codeSpans, languagesLoaded } from './code'
import { diagrams } from './diagrams'
import { lineDecorations } from './line-styles'
import { clip } from './spans'
import { textSpans } from './text-styles'

function decorate(view: EditorView, lines: Range): Decorations {
  const { state } = view
  const spans =
    propsOf(state).mode === 'source'
      ? []
      : textSpans(state, lines, (language, text) => codeSpans(view, language, text))
  return spans
    .filter(({ from, to }) => from <= lines.to && to >= lines.from)
    .flatMap(({ line, className, style, ...range }) => {
      if (!line) return mark(clip(range, lines), className, style ? { style } : undefined)
      const { from, text } = state.doc.lineAt(range.from)
      return range.from - from <= leadOf(text).indent.length ? lineStyle(from, className) : []
    })
    .concat(lineDecorations(state, lines))
}

/** Sets the text in type where it stands. It only ever adds styles, so every character stays on screen. */
export const typeset = [
  languagesLoaded,
  diagrams,
  viewportDecorations(
    (state) => [
      state.field(parsed),
      state.field(languagesLoaded),
      propsOf(state).mode,
      propsOf(state).activeStep,
    ],
    decorate,
  ),
]
