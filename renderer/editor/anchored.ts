import { type EditorState, RangeSet, RangeValue, StateEffect, StateField } from '@codemirror/state'
import { ViewPlugin } from '@codemirror/view'
import type { Range } from '#shared/plan/text'
import { resolveAnchor } from '#shared/review/anchors'
import type { Anchor } from '#shared/review/model'
import type { EditorProps } from './contract'
import { propsChanged, propsOf } from './props'

class Place<Item> extends RangeValue {
  // Text typed at either end stays outside, as it does with an anchor.
  override startSide = 1
  override endSide = -1
  constructor(
    readonly item: Item,
    readonly anchor: Anchor,
  ) {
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

const idOf = ({ start, end }: Anchor) => `${start} ${end}`

/**
 * Follows the anchored things in one prop. A keystroke only maps their ranges. An anchor is resolved when it is
 * new, and again after a pause if its range no longer holds its quote, since the words may have moved.
 */
export function anchored<Name extends 'findings' | 'threads' | 'outside' | 'conflicts'>(
  name: Name,
  anchorOf: (item: EditorProps[Name][number]) => Anchor | undefined,
) {
  type Item = EditorProps[Name][number]

  function place(state: EditorState, before: RangeSet<Place<Item>>) {
    const known = new Map<string, Range>()
    for (const cursor = before.iter(); cursor.value; cursor.next()) {
      const { from, to, value } = cursor
      if (to > from && state.sliceDoc(from, to) === value.anchor.quote)
        known.set(idOf(value.anchor), { from, to })
    }
    const props = propsOf(state)
    let text: string | undefined
    const ranges = props[name].flatMap((item: Item) => {
      const anchor = anchorOf(item)
      if (!anchor) return []
      const range =
        known.get(idOf(anchor)) ?? resolveAnchor(props.doc, anchor, (text ??= state.doc.toString()))
      return range ? new Place(item, anchor).range(range.from, range.to) : []
    })
    return RangeSet.of(ranges, true)
  }

  const field = StateField.define<RangeSet<Place<Item>>>({
    create: (state) => place(state, RangeSet.of([])),
    update(places, transaction) {
      const mapped = places.map(transaction.changes)
      const stale =
        propsChanged(transaction, name) || transaction.effects.some((effect) => effect.is(typingPaused))
      return stale ? place(transaction.state, mapped) : mapped
    },
    provide: () => afterTyping,
  })

  /** Those that touch a range, in text order. */
  function within(state: EditorState, range: Range) {
    const found: Placed<Item>[] = []
    state
      .field(field)
      .between(range.from, range.to, (from, to, { item }) => void found.push({ from, to, item }))
    return found.sort((a, b) => a.from - b.from || a.to - b.to)
  }

  return { field, within }
}
