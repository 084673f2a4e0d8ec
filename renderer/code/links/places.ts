import { type EditorState, StateEffect, StateField } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from '@codemirror/view'
import type { Range } from '#shared/plan/text'
import type { PlacedReference } from '#shared/protocol/plans'
import { resolveAnchor } from '#shared/review/anchors/anchors'
import type { PlanStore } from '../../workspace/plan-state'
import { codeState, isLink, shownVisit } from '../state'

export interface Link extends Range {
  reference: PlacedReference
}

/** A reference is drawn with what follows it directly: its cited lines, or a call's arguments. */
const suffix = /^(?::\d+(?:[-–:,]\d+)*|#L\d+(?:-L?\d+)?|\([^()`]*\))/

/** Where a reference is drawn. One of several lines, such as quoted code, is drawn on its first. */
function drawnRange({ doc }: EditorState, { from, to }: Range): Range {
  const line = doc.lineAt(from)
  if (to >= line.to) return { from, to: line.to }
  return { from, to: to + (suffix.exec(doc.sliceString(to, Math.min(line.to, to + 200)))?.[0].length ?? 0) }
}

function marksFor(state: EditorState, plan: PlanStore): DecorationSet {
  const { checked, rooms } = plan.getState()
  const opened = shownVisit(codeState.of(plan).getState())?.origin
  const marks = checked?.code?.references.flatMap((reference) => {
    const { standing, anchor } = reference
    const found = (isLink(reference) || standing !== 'mention') && resolveAnchor(rooms.text.doc, anchor)
    const range = found && drawnRange(state, found)
    if (!range || range.from >= range.to) return []
    const attributes = {
      'data-state': standing,
      ...(isLink(reference) && { 'data-link': '' }),
      ...(opened?.anchor.start === anchor.start && { 'data-open': '' }),
    }
    return Decoration.mark({ class: 'cm-reference', attributes, reference }).range(range.from, range.to)
  })
  return Decoration.set(marks ?? [], true)
}

const placeAgain = StateEffect.define()

/** The plan's references as marks. A keystroke only maps them. They are placed again with each check. */
export function referencePlaces(plan: PlanStore) {
  const field = StateField.define<DecorationSet>({
    create: (state) => marksFor(state, plan),
    update: (marks, { effects, changes, state }) =>
      effects.some((effect) => effect.is(placeAgain)) ? marksFor(state, plan) : marks.map(changes),
    provide: (self) => EditorView.decorations.from(self),
  })
  const following = ViewPlugin.define((view) => {
    const place = () => view.dispatch({ effects: placeAgain.of(null) })
    const stops = [
      plan.subscribe((now, before) => now.checked !== before.checked && place()),
      codeState
        .of(plan)
        .subscribe((now, before) => shownVisit(now)?.origin !== shownVisit(before)?.origin && place()),
    ]
    return { destroy: () => stops.forEach((stop) => stop()) }
  })

  /** The innermost reference at a position: a command may hold a path. */
  function at(state: EditorState, position: number): Link | undefined {
    const found: Link[] = []
    state.field(field).between(position, position, (from, to, { spec }) => {
      found.push({ from, to, reference: (spec as Pick<Link, 'reference'>).reference })
    })
    return found.sort((a, b) => a.to - a.from - (b.to - b.from))[0]
  }
  return { extension: [field, following], at }
}
