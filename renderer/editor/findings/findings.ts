import { StateEffect, StateField } from '@codemirror/state'
import {
  closeHoverTooltips,
  type Command,
  EditorView,
  gutter,
  GutterMarker,
  hoverTooltip,
  keymap,
  showTooltip,
  type Tooltip,
} from '@codemirror/view'
import type { Severity } from '#shared/checks/model'
import type { Finding } from '#shared/review/model'
import type { Placed } from '../anchored'
import { element } from '../element'
import { propsChanged, propsOf } from '../props'
import { revealing } from '../reveal'
import { isOwnChange } from '../shared-text'
import { mark, viewportDecorations } from '../viewport-decorations'
import { findingCard, severityNames } from './card'
import { applyFix } from './fix'
import { findingPlaces, findingsIn, worstFirst } from './places'

const underlines = viewportDecorations(
  (state) => [state.field(findingPlaces.field)],
  ({ state }, lines) =>
    findingsIn(state, lines).flatMap((place) => mark(place, `cm-finding cm-${place.item.severity}`)),
)

function cardFor(places: Placed<Finding>[]): Tooltip | null {
  const [first] = places
  if (!first) return null
  const items = places.toSorted(worstFirst).map(({ item }) => item)
  return { pos: first.from, end: first.to, create: (view) => findingCard(view, items) }
}

const pin = StateEffect.define<Placed<Finding>[]>()

/** The card that a key or a click on a dot opened. It stays until the cursor moves or its findings go. */
const pinned = StateField.define<{ keys: string[]; card: Tooltip } | null>({
  create: () => null,
  update(open, transaction) {
    const places = transaction.effects.find((effect) => effect.is(pin))?.value
    const card = places && cardFor(places)
    if (card) return { keys: places.map(({ item }) => item.key), card }
    if (!open || transaction.selection || isOwnChange(transaction)) return null
    if (propsChanged(transaction, 'findings')) {
      const present = new Set(propsOf(transaction.state).findings.map(({ key }) => key))
      if (!open.keys.every((key) => present.has(key))) return null
    }
    const pos = transaction.changes.mapPos(open.card.pos)
    return pos === open.card.pos ? open : { ...open, card: { pos, create: open.card.create } }
  },
  provide: (field) => showTooltip.from(field, (open) => open?.card ?? null),
})

function show(view: EditorView, places: Placed<Finding>[]) {
  const [first] = places
  if (!first) return false
  const spoken = places.map(({ item }) => `${severityNames[item.severity]}: ${item.message}`).join(' ')
  view.focus()
  view.dispatch({
    selection: { anchor: first.from },
    effects: [pin.of(places), closeHoverTooltips, EditorView.announce.of(spoken), ...revealing(view, first)],
  })
  return true
}

const step =
  (direction: 'next' | 'previous'): Command =>
  (view) => {
    const { state } = view
    const { head } = state.selection.main
    const all = findingsIn(state, { from: 0, to: state.doc.length })
    const target =
      direction === 'next'
        ? (all.find(({ from }) => (state.field(pinned) ? from > head : from >= head)) ?? all[0])
        : (all.findLast(({ from }) => from < head) ?? all.at(-1))
    return show(
      view,
      all.filter(({ from }) => from === target?.from),
    )
  }

/** Fixes what is under the cursor, or else on its line. What has no fix is shown instead. */
const fixAtCursor: Command = (view) => {
  const { doc, selection, readOnly } = view.state
  const onLine = findingsIn(view.state, doc.lineAt(selection.main.head))
  const near = [...findingsIn(view.state, selection.main).sort(worstFirst), ...onLine.toSorted(worstFirst)]
  const fixable = near.find(({ item }) => item.fix)
  if (!fixable) return show(view, onLine)
  if (readOnly) {
    // No key changes the plan by itself in Review mode, so this one leads to the button that names the fix.
    show(view, [fixable])
    view.dom.querySelector<HTMLElement>('.cm-card .cm-action-main')?.focus({ preventScroll: true })
  } else applyFix(view, fixable.item)
  return true
}

const close: Command = (view) => {
  if (!view.state.field(pinned)) return false
  view.dispatch({ selection: view.state.selection })
  return true
}

class Dot extends GutterMarker {
  constructor(readonly severity: Severity) {
    super()
  }
  override eq = (other: Dot) => other.severity === this.severity
  override toDOM = () => element('span', `cm-dot cm-${this.severity}`)
}

const dots = gutter({
  class: 'cm-finding-gutter',
  // A folded block shows the worst of what it hides.
  lineMarker({ state }, block) {
    const [worst] = findingsIn(state, block).sort(worstFirst)
    return worst ? new Dot(worst.item.severity) : null
  },
  lineMarkerChange: ({ state, startState }) =>
    state.field(findingPlaces.field) !== startState.field(findingPlaces.field),
  domEventHandlers: { click: (view, block) => show(view, findingsIn(view.state, block)) },
})

export const findings = [
  findingPlaces.field,
  underlines,
  dots,
  pinned,
  hoverTooltip(
    ({ state }, at) => (state.field(pinned) ? null : cardFor(findingsIn(state, { from: at, to: at }))),
    {
      hideOn: (transaction) => isOwnChange(transaction) || Boolean(transaction.selection),
      hoverTime: 200,
    },
  ),
  keymap.of([
    { key: 'F8', run: step('next'), shift: step('previous') },
    { key: 'Mod-.', run: fixAtCursor },
    { key: 'Escape', run: close, stopPropagation: true },
  ]),
]
