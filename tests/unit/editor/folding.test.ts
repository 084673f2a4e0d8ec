import { foldable, foldedRanges, foldEffect } from '@codemirror/language'
import { expect, test } from 'vitest'
import { pinAnchor } from '#shared/review/anchors/anchors'
import { propsOf } from '../../../renderer/editor/props'
import { arrive, gsdPlan, rangeOf, stateOf, withProps } from './state'

function hiddenBy(text, words, mode = 'source') {
  const state = stateOf(text, { mode })
  const line = state.doc.lineAt(rangeOf(state, words).from)
  const fold = foldable(state, line.from, line.to)
  return fold && state.sliceDoc(fold.from, fold.to)
}

test('a YAML key folds what is under it', () => {
  expect(hiddenBy(gsdPlan, 'truths:')).toBe('\n    - "It works"')
  expect(hiddenBy('---\ntags:\n- a\n- b\nname: x\n---\n', 'tags:')).toBe('\n- a\n- b')
  expect(hiddenBy(gsdPlan, 'wave:')).toBeNull()
})

test('an element folds up to its closing tag, and a fence to its end', () => {
  expect(hiddenBy(gsdPlan, '<task type')).toMatch(/^\n {2}<name>[^]*<\/action>\n$/)
  expect(hiddenBy(gsdPlan, '<name>')).toBeNull()
  expect(hiddenBy(gsdPlan, '```ts')).toBe("\n    const a = '<done>'\n    ```")
})

test('where tags are drawn, a task folds under its title and a section under its heading', () => {
  expect(hiddenBy(gsdPlan, '<name>', 'review')).toMatch(/^\n {2}<files>[^]*<\/action>$/)
  expect(hiddenBy(gsdPlan, '<tasks>', 'review')).toMatch(/^\n<task [^]*<\/tasks>$/)
  for (const tag of ['<task type', '<action>']) expect(hiddenBy(gsdPlan, tag, 'review')).toBeNull()
})

test('a heading folds its section, and a comment in code is no heading', () => {
  const text = '## One\n\n### Inner\n```sh\n# note\nls\n```\n\n## Two\n'
  expect(hiddenBy(text, '## One')).toBe('\n\n### Inner\n```sh\n# note\nls\n```')
  expect(hiddenBy(text, '# note')).toBeNull()
})

test('a section that was folded by hand opens for a new finding or a change, and for nothing else', () => {
  const open = stateOf('## One\n\nOld and new.\n\n## Two\n\nOutside.\n', { mode: 'review' })
  const finding = (words) => ({ anchor: pinAnchor(propsOf(open).doc, rangeOf(open, words)) })
  const state = withProps(open, { findings: [finding('Old')] }).update({
    effects: foldEffect.of(foldable(open, 0, 6)),
  }).state
  const foldsWith = (...places) => foldedRanges(withProps(state, { findings: places.map(finding) })).size
  expect([foldsWith('Old', 'One', 'Outside'), foldsWith('Old', 'new')]).toEqual([1, 0])
  const typed = (before, words) => arrive(before, { ...rangeOf(before, words), insert: 'x' })
  const elsewhere = typed(state, 'Outside')
  expect([elsewhere, typed(elsewhere, 'new')].map((each) => foldedRanges(each).size)).toEqual([1, 0])
})
