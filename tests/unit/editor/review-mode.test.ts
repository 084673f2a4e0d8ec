import { expect, test } from 'vitest'
import { suggestedWords } from '../../../renderer/editor/review/suggestion'
import { withWholeMarks } from '../../../renderer/editor/whole-marks'
import { arrive, rangeOf, stateOf } from './state'

test('in Review mode only a labelled action or another person changes the text', () => {
  const changes = { from: 0, to: 0, insert: 'my ' }
  const after = (userEvent, props = {}) =>
    stateOf('plan', { mode: 'review', ...props })
      .update({ changes, userEvent })
      .newDoc.toString()
  for (const event of [
    undefined,
    'input.type',
    'input.paste',
    'input.complete',
    'input.replace',
    'move.drop',
    'undo',
  ])
    expect(after(event)).toBe('plan')
  expect(after('command')).toBe('my plan')
  expect(after('command', { readOnly: true })).toBe('plan')
  expect(arrive(stateOf('plan', { mode: 'review' }), changes).doc.toString()).toBe('my plan')
})

test.each([
  ['never** block', false, '**never** block'],
  ['and **never', false, 'and **never**'],
  ['**never', false, 'never'],
  ['never', true, '**never**'],
  ['**nev', true, 'nev'],
  ['** block', true, ' block'],
  ['and **', true, 'and '],
  ['pay()', true, '*`pay()`*'],
  ['text', true, 'text'],
])('a selection of %j holds both marks of a pair or neither', (selected, deleting, expected) => {
  const state = stateOf('Wait, and **never** block *`pay()`*.\n\n```js\n`text`\n```\n')
  const { from, to } = withWholeMarks(state, rangeOf(state, selected), deleting)
  expect(state.sliceDoc(from, to)).toBe(expected)
})

test('a suggestion is drawn in place only on the words that it was made for', () => {
  const state = stateOf('Retry twice, or thrice')
  const thread = {
    request: { kind: 'replace', text: 'once' },
    target: { kind: 'text', anchor: { quote: 'twice' } },
  }
  expect(suggestedWords(state, thread, rangeOf(state, 'twice'))).toBe('once')
  expect(suggestedWords(state, thread, rangeOf(state, 'thrice'))).toBeUndefined()
})
