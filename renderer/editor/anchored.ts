import { type EditorState, RangeSet, RangeValue, StateEffect, StateField } from '@codemirror/state'
import { ViewPlugin } from '@codemirror/view'
import type { Range } from '#shared/plan/text'
import { resolveAnchor } from '#shared/review/anchors/anchors'
import type { Anchor } from '#shared/review/model'
import type { EditorProps } from './contract'
import { foldReasons } from './fold-reasons'
import { propsOf } from './props'

class Place<Item> extends RangeValue {
  // Text typed at either end stays outside, as it does with an anchor.
  override startSide = 1
  override endSide = -1
  constructor(readonly item: Item) {
    super()
  }
}

export interface Placed<Item> extends Range {
  item: Item
}

const pauseMs = 250
const typingPaused = StateEffect.define()

const afterTyping = ViewPlugin.define((view) => {
  let timer: number | undefined
  return {
    update({ docChanged }) {
      if (!docChanged) return
      clearTimeout(timer)
      timer = window.setTimeout(() => view.dispatch({ effects: typingPaused.of(null) }), pauseMs)
    },
    destroy: () => clearTimeout(timer),
  }
})

/**
 * Follows the anchored things in one prop. A keystroke only maps their ranges. Each is resolved when it
 * arrives, and again after a pause in the edits, since their words may have moved or gone.
 */
export function anchored<Name extends 'findings' | 'threads' | 'outside' | 'conflicts'>(
  name: Name,
  anchorOf: (item: EditorProps[Name][number]) => Anchor | undefined,
) {
  type Item = EditorProps[Name][number]

  function place(state: EditorState, known?: RangeSet<Place<Item>>) {
    const props = propsOf(state)
    const kept = new Map<Item, Range>()
    known?.between(0, state.doc.length, (from, to, { item }) => void kept.set(item, { from, to }))
    const ranges = props[name].flatMap((item: Item) => {
      const anchor = anchorOf(item)
      const range = kept.get(item) ?? (anchor && resolveAnchor(props.doc, anchor))
      return range ? new Place(item).range(range.from, range.to) : []
    })
    return RangeSet.of(ranges, true)
  }

  const field = StateField.define<RangeSet<Place<Item>>>({
    create: (state) => place(state),
    update(places, { startState, state, effects, changes }) {
      const [before, now] = [propsOf(startState)[name], propsOf(state)[name]]
      const same =
        before === now || (before.length === now.length && now.every((item, at) => item === before[at]))
      if (effects.some((effect) => effect.is(typingPaused))) return place(state)
      return same ? places.map(changes) : place(state, places.map(changes))
    },
    provide: () => [afterTyping, foldReasons.of((state, range) => namesIn(state, range))],
  })

  /** Those that touch a range, in text order. */
  function within(state: EditorState, range: Range) {
    const found: Placed<Item>[] = []
    state
      .field(field)
      .between(range.from, range.to, (from, to, { item }) => void found.push({ from, to, item }))
    return found.sort((a, b) => a.from - b.from || a.to - b.to)
  }

  /** A finding is drawn where it starts, however far it reaches. */
  const namesIn = (state: EditorState, range: Range): string[] =>
    within(state, range)
      .filter(({ from, to }) => from >= range.from || (name !== 'findings' && to > range.from))
      .map(({ item }) => `${name} ${JSON.stringify(anchorOf(item))}`)

  return { field, within }
}
