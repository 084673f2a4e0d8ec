import { EditorState, type Extension, Prec } from '@codemirror/state'
import { closeHoverTooltips, EditorView, hoverTooltip, keymap } from '@codemirror/view'
import { resolveAnchor } from '#shared/review/anchors/anchors'
import { findingsIn } from '../../editor/findings/places'
import type { PlanStore } from '../../workspace/plan-state'
import { reveal, shown } from '../../workspace/plan/shown'
import { isLink, paneHasFocus, showReference, shownVisit } from '../state'
import { type Link, referencePlaces } from './places'
import { previewOf } from './preview'
import './links.css'

function open(view: EditorView, link?: Link) {
  if (!link || !isLink(link.reference)) return false
  view.dispatch({ effects: closeHoverTooltips })
  showReference(link.reference)
  // The pane takes room from the text, whose lines then wrap anew.
  requestAnimationFrame(() => view.dispatch({ effects: EditorView.scrollIntoView(link.from) }))
  return true
}

/** Makes the plan's references into links, with previews. */
export function referenceLinks(plan: PlanStore): Extension {
  const places = referencePlaces(plan)
  /** Where a plain click places the cursor for typing, a link takes Mod as well. */
  function clicked(event: MouseEvent, view: EditorView) {
    const mark = event.target instanceof Element && event.target.closest('.cm-reference[data-link]')
    if (!mark || event.button !== 0 || !(view.state.readOnly || event.ctrlKey || event.metaKey))
      return undefined
    return places.at(view.state, view.posAtDOM(mark) + 1)
  }
  let pressed: Link | undefined
  return [
    places.extension,
    EditorView.editorAttributes.compute([EditorState.readOnly], ({ readOnly }) => ({
      class: readOnly ? 'cm-links-plain' : '',
    })),
    // The link is noted at the press, since moving the cursor may redraw its line before the release.
    EditorView.domEventObservers({
      mousedown: (event, view) => void (pressed = clicked(event, view)),
      mouseup: (_, view) => {
        if (view.state.selection.main.empty) open(view, pressed)
        pressed = undefined
      },
    }),
    Prec.high(
      keymap.of([
        {
          key: 'Alt-Enter',
          run: (view) => open(view, places.at(view.state, view.state.selection.main.head)),
        },
      ]),
    ),
    hoverTooltip(
      (view, position) => {
        const link = places.at(view.state, position)
        // The pane shows the open link already.
        if (link?.reference.anchor.start === shownVisit()?.origin?.anchor.start) return null
        // A finding has a card of its own, which says what is wrong.
        if (!link || (!isLink(link.reference) && findingsIn(view.state, link).length > 0)) return null
        return previewOf(plan.getState().id, link, () => open(view, link))
      },
      { hoverTime: 300, hideOnChange: true },
    ),
  ]
}

/** The selected step and the cursor when a link was last opened by its key. */
let lastSelection = ''

/** Where the search for the next link starts: at the open one, unless the user has moved on to a step or some text. */
function startingPoint(): { at: number; isOpen?: boolean } {
  const { rooms, plan, cursor, activeStep } = shown()
  const origin = shownVisit()?.origin
  const opened = origin && resolveAnchor(rooms.text.doc, origin.anchor)
  const step = plan.steps[(activeStep ?? 0) - 1]?.range
  const at = step && (cursor < step.from || cursor > step.to) ? step.from : cursor
  const stayed = lastSelection === (lastSelection = `${activeStep} ${cursor}`)
  return opened && (stayed || (opened.from <= at && at <= opened.to))
    ? { at: opened.from, isOpen: true }
    : { at }
}

/** Opens the next or the previous link. The keyboard stays where it is. */
export function openNextLink(direction: 1 | -1): void {
  const { checked, rooms } = shown()
  const { at, isOpen } = startingPoint()
  const all = (checked?.code?.references ?? []).filter(isLink).flatMap((reference) => {
    const range = resolveAnchor(rooms.text.doc, reference.anchor)
    return range ? { reference, range } : []
  })
  const next =
    direction === 1
      ? (all.find(({ range }) => (isOpen ? range.from > at : range.from >= at)) ?? all[0])
      : (all.findLast(({ range }) => range.from < at) ?? all.at(-1))
  if (!next) return
  showReference(next.reference, { focused: paneHasFocus() })
  requestAnimationFrame(() => reveal(next.range))
}
