import type { EditorState } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import type * as Y from 'yjs'
import { replace, type Range, type TextChange } from '#shared/plan/text'
import { lastPlace } from '#shared/review/anchors/anchors'
import type { Anchor, Finding } from '#shared/review/model'
import { notify } from '../notice'
import { propsOf } from '../props'
import { changeOnRequest } from '../shared-text'

/** A finding lasts until the next check, and an insertion leaves every quote as it was. */
const applied = new WeakSet<Finding>()

/** A finding's fix as changes to the present text, unless the words that it concerns have changed or it is made. */
export function resolveFix(doc: Y.Doc, finding: Finding, textAt: (range: Range) => string) {
  const intact = (anchor: Anchor) => {
    const range = lastPlace(doc, anchor)
    return range && textAt(range) === anchor.quote ? range : undefined
  }
  if (!finding.fix || !intact(finding.anchor)) return undefined
  const changes: TextChange[] = []
  for (const { anchor, insert } of finding.fix.changes) {
    const range = intact(anchor)
    if (!range) return undefined
    changes.push(replace(range, insert))
  }
  const inserted = ({ from, insert }: TextChange) =>
    textAt({ from: Math.max(0, from - insert.length), to: from }) === insert
  return applied.has(finding) && changes.some(inserted) ? undefined : changes
}

export const changesToFix = (state: EditorState, finding: Finding) =>
  propsOf(state).readOnly
    ? undefined
    : resolveFix(propsOf(state).doc, finding, ({ from, to }) => state.sliceDoc(from, to))

export function applyFix(view: EditorView, finding: Finding) {
  const changes = changesToFix(view.state, finding)
  if (changes) {
    applied.add(finding)
    changeOnRequest(view, changes)
  }
  const refusal = propsOf(view.state).readOnly
    ? 'you cannot edit this plan'
    : 'the text has changed since it was checked'
  view.dispatch({ effects: changes ? EditorView.announce.of('Fixed.') : notify(`Not fixed: ${refusal}.`) })
}
