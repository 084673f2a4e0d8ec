import type { EditorState } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import type * as Y from 'yjs'
import { replace, type Range, type TextChange } from '#shared/plan/text'
import { lastPlace } from '#shared/review/anchors/anchors'
import type { Anchor, Finding } from '#shared/review/model'
import { notify } from '../notice'
import { propsOf } from '../props'
import { changeOnRequest } from '../shared-text'

/** By key. A finding lasts until the next check, and an insertion leaves every quote as it was. */
const applied = new Set<string>()

/** A finding's fix as changes to the present text, unless the words that it concerns have changed or it is made. */
export function resolveFix(doc: Y.Doc, finding: Finding, textAt: (range: Range) => string) {
  const intact = (anchor: Anchor) => {
    const range = lastPlace(doc, anchor)
    return range && textAt(range) === anchor.quote ? range : undefined
  }
  const continuesWord = (from: number, was: string) => {
    const now = from < 0 ? '' : textAt({ from, to: from + 1 })
    return now !== was && /\w/.test(now)
  }
  const hasGrown = ({ quote, before, after }: Anchor, { from, to }: Range) =>
    !!quote && (continuesWord(from - 1, before) || continuesWord(to, after))
  if (!finding.fix || !intact(finding.anchor)) return undefined
  const changes: TextChange[] = []
  for (const { anchor, insert } of finding.fix.changes) {
    const range = intact(anchor)
    if (!range || hasGrown(anchor, range)) return undefined
    changes.push(replace(range, insert))
  }
  const inserted = ({ from, insert }: TextChange) =>
    textAt({ from: Math.max(0, from - insert.length), to: from }) === insert
  return applied.has(finding.key) && changes.some(inserted) ? undefined : changes
}

export const changesToFix = (state: EditorState, finding: Finding) =>
  propsOf(state).readOnly
    ? undefined
    : resolveFix(propsOf(state).doc, finding, ({ from, to }) => state.sliceDoc(from, to))

/** The last fix, and the text that it left. */
let latest: { key: string; doc: EditorState['doc'] } | undefined

export function applyFix(view: EditorView, finding: Finding) {
  // The second click of a double click must not be answered with "Not fixed".
  if (latest?.key === finding.key && latest.doc === view.state.doc) return
  const changes = changesToFix(view.state, finding)
  if (changes) {
    applied.add(finding.key)
    changeOnRequest(view, changes)
    latest = { key: finding.key, doc: view.state.doc }
  }
  const refusal = propsOf(view.state).readOnly
    ? 'you cannot edit this plan'
    : 'the text has changed since it was checked'
  view.dispatch({ effects: changes ? EditorView.announce.of('Fixed.') : notify(`Not fixed: ${refusal}.`) })
}
