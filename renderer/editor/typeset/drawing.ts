import type { EditorState } from '@codemirror/state'
import type { Range } from '#shared/plan/text'
import type { Highlight } from './code'
import { lineParts } from './line-styles'
import { type Part } from './parts'
import { wholeBlocks } from './prose'
import { tagParts } from './gsd/tag-parts'
import { textSpans } from './text-styles'
import { propsOf } from '../props'

/** How some whole lines are drawn. It needs no view, and its cost depends on the lines, not on the plan. */
export function partsIn(state: EditorState, lines: Range, highlight: Highlight): Part[] {
  if (propsOf(state).mode === 'source') return lineParts(state, lines)
  const { parts, notProse } = tagParts(state, wholeBlocks(state.doc, lines))
  return [...parts, ...textSpans(state, lines, notProse, highlight), ...lineParts(state, lines)]
}
