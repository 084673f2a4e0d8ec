import { foldedRanges, unfoldEffect } from '@codemirror/language'
import type { StateEffect } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import type { Range } from '#shared/plan/text'

/** The effects that unfold a range and bring it into view. Text that is already in view does not move. */
export function revealing(view: EditorView, range: Range) {
  const effects: StateEffect<unknown>[] = []
  foldedRanges(view.state).between(
    range.from,
    range.to,
    (from, to) => void effects.push(unfoldEffect.of({ from, to })),
  )
  const { top, bottom, height } = view.scrollDOM.getBoundingClientRect()
  const start = view.documentTop + view.lineBlockAt(range.from).top
  const end = view.documentTop + view.lineBlockAt(range.to).bottom
  const inView = start >= top && Math.min(end, start + height / 2) <= bottom
  return [
    ...effects,
    EditorView.scrollIntoView(range.from, inView ? {} : { y: 'start', yMargin: height / 5 }),
  ]
}
