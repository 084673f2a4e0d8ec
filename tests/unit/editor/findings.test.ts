import { expect, test } from 'vitest'
import { pinAnchor } from '#shared/review/anchors/anchors'
import { anchored } from '../../../electron/host/plans/checking/anchored'
import { changesToFix } from '../../../renderer/editor/findings/fix'
import { findingsIn } from '../../../renderer/editor/findings/places'
import { propsOf } from '../../../renderer/editor/props'
import { arrive, gsdPlan, rangeOf, stateOf, withProps } from './state'

function flagged(words) {
  const state = stateOf(gsdPlan)
  const anchor = pinAnchor(propsOf(state).doc, rangeOf(state, words))
  const finding = {
    key: 'one',
    severity: 'blocker',
    anchor,
    fix: { title: 'Fix', changes: [{ anchor, insert: 'false' }] },
  }
  return { state: withProps(state, { findings: [finding] }), finding }
}

const underlined = (state) =>
  findingsIn(state, { from: 0, to: state.doc.length }).map(({ from, to }) => state.sliceDoc(from, to))

test('a finding and its fix follow their words through edits at either end', () => {
  let { state, finding } = flagged('true')
  const { from, to } = rangeOf(state, 'true')
  state = arrive(arrive(state, { from: to, to, insert: ' # why' }), { from, to: from, insert: '  ' })
  expect(underlined(state)).toEqual(['true'])
  expect(changesToFix(state, finding)).toEqual([{ ...rangeOf(state, 'true'), insert: 'false' }])
})

test('a fix is withheld once its words have changed, or from a reader', () => {
  const { state, finding } = flagged('true')
  expect(changesToFix(withProps(state, { readOnly: true }), finding)).toBeUndefined()
  const at = rangeOf(state, 'true').from + 2
  expect(changesToFix(arrive(state, { from: at, to: at, insert: 'x' }), finding)).toBeUndefined()
})

test('a fix is withheld once its word has been typed on', () => {
  const text = 'See a.ts#L4.'
  const state = stateOf(text)
  const range = rangeOf(state, '4')
  const fix = { title: 'Change to 41', changes: [{ ...range, insert: '41' }] }
  const report = { diagnostics: [{ key: 'line', range, fix }], dimensions: [] }
  const [finding] = anchored(propsOf(state).doc, text, report).checked.findings
  expect(changesToFix(state, finding)).toEqual(fix.changes)
  expect(changesToFix(arrive(state, { from: range.to, to: range.to, insert: '0' }), finding)).toBeUndefined()
})

test('a fix that only inserts is withheld once the flagged words have changed', () => {
  const { state, finding } = flagged('true')
  const anchor = pinAnchor(propsOf(state).doc, { from: 4, to: 4 })
  const inserting = { ...finding, fix: { title: 'Add', changes: [{ anchor, insert: 'plan: 1\n' }] } }
  expect(changesToFix(state, inserting)).toHaveLength(1)
  expect(changesToFix(arrive(state, { ...rangeOf(state, 'true'), insert: '' }), inserting)).toBeUndefined()
})

test('a finding about several lines underlines the first', () => {
  expect(underlined(flagged('<task type="auto">\n  <name>Task 1').state)).toEqual(['<task type="auto">'])
})
