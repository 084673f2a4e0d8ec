import { type EditorState, Facet, StateEffect, StateField } from '@codemirror/state'
import type { EditorProps } from './contract'

export const firstProps = Facet.define<EditorProps, EditorProps>({
  combine: ([props]) => props as EditorProps,
})
export const setProps = StateEffect.define<EditorProps>()

/** The window's latest props. Every feature derives what it shows from them. */
export const propsField = StateField.define<EditorProps>({
  create: (state) => state.facet(firstProps),
  update: (props, { effects }) => effects.findLast((effect) => effect.is(setProps))?.value ?? props,
})

export const propsOf = (state: EditorState) => state.field(propsField)

/** Whether a transaction or a view update brought new values for any of these props. */
export const propsChanged = (
  { startState, state }: { startState: EditorState; state: EditorState },
  ...names: (keyof EditorProps)[]
) => names.some((name) => propsOf(startState)[name] !== propsOf(state)[name])
