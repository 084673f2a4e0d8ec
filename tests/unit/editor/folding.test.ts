import { foldable } from '@codemirror/language'
import { expect, test } from 'vitest'
import { gsdPlan, rangeOf, stateOf } from './state'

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
