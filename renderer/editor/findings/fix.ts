import type { EditorState } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { replace, type TextChange } from '#shared/plan/text'
import { lastPlace } from '#shared/review/anchors'
import type { Anchor, Finding } from '#shared/review/model'
import { notify } from '../notice'
import { propsOf } from '../props'
import { changeInOneStep } from '../shared-text'

/** A finding lasts until the next check, and an insertion leaves every quote as it was. */
const applied = new WeakSet<Finding>()

/** A finding's fix as changes to the present text, unless the words that it concerns have changed or it is made. */
export function changesToFix(state: EditorState, finding: Finding) {
  const intact = (anchor: Anchor) => {
    const range = lastPlace(propsOf(state).doc, anchor)
    return range && state.sliceDoc(range.from, range.to) === anchor.quote ? range : undefined
  }
  if (!finding.fix || state.readOnly || !intact(finding.anchor)) return undefined
  const changes: TextChange[] = []
  for (const { anchor, insert } of finding.fix.changes) {
    const range = intact(anchor)
    if (!range) return undefined
    changes.push(replace(range, insert))
  }
  const inserted = ({ from, insert }: TextChange) =>
    state.sliceDoc(Math.max(0, from - insert.length), from) === insert
  return applied.has(finding) && changes.some(inserted) ? undefined : changes
}

export function applyFix(view: EditorView, finding: Finding) {
  const changes = changesToFix(view.state, finding)
  if (changes) {
    applied.add(finding)
    changeInOneStep(view, changes)
  }
  const refusal = view.state.readOnly
    ? 'you cannot edit this plan'
    : 'the text has changed since it was checked'
  view.dispatch({ effects: changes ? EditorView.announce.of('Fixed.') : notify(`Not fixed: ${refusal}.`) })
}
