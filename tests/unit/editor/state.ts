import { ySyncAnnotation } from 'y-codemirror.next'
import { Awareness } from 'y-protocols/awareness'
import * as Y from 'yjs'
import { onTestFinished } from 'vitest'
import { parsePlan } from '#shared/plan/parse'
import { changeText, textOf } from '#shared/review/documents'
import { createState } from '../../../renderer/editor/create-state'
import { propsOf, setProps } from '../../../renderer/editor/props'
import { partsIn } from '../../../renderer/editor/typeset/drawing'

/** The editor's real state for a text, with no view. */
export function stateOf(text, props = {}) {
  const doc = new Y.Doc()
  textOf(doc).insert(0, text)
  onTestFinished(() => doc.destroy())
  const nothing = { mode: 'edit', findings: [], threads: [], outside: [], conflicts: [] }
  return createState({ doc, awareness: new Awareness(doc), plan: parsePlan(text), ...nothing, ...props })
}

/** How some lines are drawn, with no colours in code. */
export const partsOf = (state, lines = { from: 0, to: state.doc.length }) =>
  partsIn(state, lines, () => []).map((part) => Object(part))

export const withProps = (state, props) =>
  state.update({ effects: setProps.of({ ...propsOf(state), ...props }) }).state

/** A colleague's change, made to the shared text and to the editor as the binding would. */
export function arrive(state, change) {
  changeText(propsOf(state).doc, [change], 'colleague')
  return state.update({ changes: change, annotations: ySyncAnnotation.of({}) }).state
}

export function rangeOf(state, words) {
  const from = state.doc.toString().indexOf(words)
  if (from === -1) throw new Error(`The text has no "${words}".`)
  return { from, to: from + words.length }
}

export const gsdPlan = `---
phase: 04-checkout
wave: 2
depends_on: []
must_haves:
  truths:
    - "It works"
  artifacts:
    - path: src/pay.ts
autonomous: true
---

<tasks>
<task type="auto">
  <name>Task 1: Pay</name>
  <files>src/*a*.ts</files>
  <action>
    Make it **safe**.

    Then return Promise<Post[]>.
    \`\`\`ts
    const a = '<done>'
    \`\`\`
  </action>
</task>
</tasks>
`
