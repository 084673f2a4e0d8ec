import type { Text } from '@codemirror/state'
import { EditorView, ViewPlugin } from '@codemirror/view'
import type { PlanStore } from '../workspace/plan-state'
import { planSlice } from '../workspace/plan/slice'

interface Reading {
  view?: EditorView
  /** The end of the line that is being read. */
  at: number
  /** The plan is several screens long. */
  long: boolean
  /** The outline was opened by its key or its button, and has the keyboard. */
  asked?: boolean
}

export const reading = planSlice<Reading>({ at: 0, long: false })

/** In pixels from the top of the editor: where the eye is taken to be. */
const readingLine = 56
/** The text decides, since the editor's height is a guess that changes while it scrolls. */
const isLong = ({ lines, length }: Text) => lines >= 100 || length >= 8000

function measure(view: EditorView): Reading {
  const { scrollTop, scrollHeight, clientHeight } = view.scrollDOM
  const { to } = view.lineBlockAtHeight(scrollTop + readingLine - view.documentPadding.top)
  // The last sections cannot be scrolled to the top, so there the caret says which is meant.
  const atEnd = scrollTop + clientHeight >= scrollHeight - 1
  const at = atEnd ? Math.max(to, view.state.selection.main.head) : to
  return { view, at, long: isLong(view.state.doc) }
}

/** Keeps `reading` up to date as the editor scrolls. */
export function followReading(plan: PlanStore) {
  const request = { key: {}, read: measure, write: (now: Reading) => reading.of(plan).setState(now) }
  return ViewPlugin.define(
    (view) => {
      view.requestMeasure(request)
      return {
        update({ heightChanged, selectionSet, docChanged }) {
          if (heightChanged || (selectionSet && !docChanged)) view.requestMeasure(request)
        },
      }
    },
    { eventObservers: { scroll: (_, view) => view.requestMeasure(request) } },
  )
}

/** Puts a place at the top of the editor, with the caret on it. */
export function goTo(plan: PlanStore, offset: number) {
  const { view } = reading.of(plan).getState()
  if (!view) return
  const at = Math.min(offset, view.state.doc.length)
  plan.getState().editor.current?.reveal({ from: at, to: at }, { focus: true })
  view.dispatch({ effects: EditorView.scrollIntoView(at, { y: 'start', yMargin: readingLine / 2 }) })
}
