import type { EditorState } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { replace, type TextChange } from '#shared/plan/text'
import { resolveAnchor } from '#shared/review/anchors'
import type { Finding } from '#shared/review/model'
import { notify } from '../notice'
import { propsOf } from '../props'
import { changeInOneStep } from '../shared-text'

/** A finding's fix as changes to the present text, unless any of the words that it replaces have changed. */
export function changesToFix(state: EditorState, { fix }: Finding) {
  if (!fix || state.readOnly) return undefined
  const changes: TextChange[] = []
  for (const { anchor, insert } of fix.changes) {
    const range = resolveAnchor(propsOf(state).doc, anchor)
    if (!range || state.sliceDoc(range.from, range.to) !== anchor.quote) return undefined
    changes.push(replace(range, insert))
  }
  return changes
}

export function applyFix(view: EditorView, finding: Finding) {
  const changes = changesToFix(view.state, finding)
  if (changes) changeInOneStep(view, changes)
  const refusal = view.state.readOnly
    ? 'you cannot edit this plan'
    : 'the text has changed since it was checked'
  view.dispatch({ effects: changes ? EditorView.announce.of('Fixed.') : notify(`Not fixed: ${refusal}.`) })
}
