import type { EditorState, Range as Ranged } from '@codemirror/state'
import { Decoration, type EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view'
import type { Range } from '#shared/plan/text'

export type Decorations = Ranged<Decoration>[]

/** Runs of whole lines that are drawn. The viewport itself would include everything that a fold hides. */
export function drawnLines({ visibleRanges, viewport, state: { doc } }: EditorView) {
  const runs: Range[] = []
  for (const { from, to } of visibleRanges.length > 0 ? visibleRanges : [viewport]) {
    const last = runs.at(-1)
    if (last && doc.lineAt(from).from <= last.to + 1) last.to = doc.lineAt(to).to
    else runs.push({ from: doc.lineAt(from).from, to: doc.lineAt(to).to })
  }
  return runs
}

/** Decorates only what is on screen, and again only when the text, the viewport or one of `inputs` changes. */
export function viewportDecorations(
  inputs: (state: EditorState) => unknown[],
  decorate: (view: EditorView, lines: Range) => Decorations,
) {
  const build = (view: EditorView) =>
    Decoration.set(
      drawnLines(view).flatMap((lines) => decorate(view, lines)),
      true,
    )
  return ViewPlugin.define(
    (view) => ({
      decorations: build(view),
      update({ docChanged, viewportChanged, state, startState }: ViewUpdate) {
        const before = inputs(startState)
        if (docChanged || viewportChanged || inputs(state).some((input, index) => input !== before[index]))
          this.decorations = build(view)
      },
    }),
    { decorations: ({ decorations }) => decorations },
  )
}

export const mark = (
  { from, to }: Range,
  className: string,
  attributes?: Record<string, string>,
): Decorations => (from < to ? [Decoration.mark({ class: className, attributes }).range(from, to)] : [])

export const lineStyle = (lineStart: number, className: string, style?: string) =>
  Decoration.line({ class: className, attributes: style ? { style } : undefined }).range(lineStart)
