import type { EditorState, Range as Ranged } from '@codemirror/state'
import { Decoration, ViewPlugin, type ViewUpdate } from '@codemirror/view'
import type { Range } from '#shared/plan/text'

/** Decorates only what is on screen, and again only when the text, the viewport or one of `inputs` changes. */
export function viewportDecorations(
  inputs: (state: EditorState) => unknown[],
  decorate: (state: EditorState, viewport: Range) => Ranged<Decoration>[],
) {
  return ViewPlugin.define(
    (view) => ({
      decorations: Decoration.set(decorate(view.state, view.viewport), true),
      update({ docChanged, viewportChanged, state, startState }: ViewUpdate) {
        const before = inputs(startState)
        if (docChanged || viewportChanged || inputs(state).some((input, index) => input !== before[index]))
          this.decorations = Decoration.set(decorate(state, view.viewport), true)
      },
    }),
    { decorations: ({ decorations }) => decorations },
  )
}
