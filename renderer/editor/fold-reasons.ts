import { type EditorState, Facet } from '@codemirror/state'
import type { Range } from '#shared/plan/text'

/** Names what a reader must see in a range: a finding, a thread, a change or a search hit. Each keeps its name. */
export const foldReasons = Facet.define<(state: EditorState, range: Range) => string[]>()

/** Why a range must not stay folded, if there is any reason. */
export const reasonsToShow = (state: EditorState, range: Range) =>
  state.facet(foldReasons).flatMap((reasonsIn) => reasonsIn(state, range))

/** A reason's name starts with the prop that it comes from. */
export const isFinding = (reason: string) => reason.startsWith('findings ')
