import type { EditorState } from '@codemirror/state'
import { type EditorView, ViewPlugin } from '@codemirror/view'
import { createAbsolutePositionFromRelativePosition, createRelativePositionFromJSON } from 'yjs'
import type { Range } from '#shared/plan/text'
import { propsOf } from '../props'
import { foldedLines } from './fold-state'
import { foldAt } from './fold-widget'

/** How many other people have their cursor in the lines that a fold hides. */
export function peopleInside(state: EditorState, fold: Range) {
  const { awareness, doc } = propsOf(state)
  return [...awareness.getStates()].filter(([id, present]) => {
    const { cursor } = present as { cursor?: { head: unknown } | null }
    if (id === awareness.clientID || !cursor) return false
    const head = createAbsolutePositionFromRelativePosition(createRelativePositionFromJSON(cursor.head), doc)
    return head && foldedLines(state, fold).some(({ from, to }) => from <= head.index && head.index <= to)
  }).length
}

function label(_: unknown, view: EditorView) {
  for (const summary of view.contentDOM.querySelectorAll<HTMLElement>('.cm-fold-summary')) {
    const fold = foldAt(view, summary)
    const count = fold && !fold.open ? peopleInside(view.state, fold) : 0
    const words = count === 1 ? 'Someone is here' : `${count} people are here`
    const toggle = summary.querySelector('.cm-fold-toggle')
    if (count > 0) toggle?.setAttribute('data-here', words)
    else toggle?.removeAttribute('data-here')
  }
}

/** A closed fold hides other people's cursors, so its button says that they are there. */
export const showPeopleInside = ViewPlugin.define((view) => {
  const { awareness } = propsOf(view.state)
  const refresh = () => view.requestMeasure({ key: label, read: () => null, write: label })
  awareness.on('change', refresh)
  return {
    docViewUpdate() {
      if (awareness.getStates().size > 1) refresh()
    },
    destroy: () => awareness.off('change', refresh),
  }
})
