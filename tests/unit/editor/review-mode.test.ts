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
  ['never** block', 'comment', '**never** block'],
  ['and **never', 'comment', 'and **never**'],
  ['**never', 'comment', 'never'],
  ['never', 'delete', '**never**'],
  ['**nev', 'delete', 'nev'],
  ['** block', 'delete', ' block'],
  ['and **', 'delete', 'and '],
  ['pay()', 'delete', '*`pay()`*'],
  ['text', 'delete', 'text'],
  ['ver** block', 'replace', '**never** block'],
  ['ev', 'replace', 'ev'],
  ['the note', 'delete', '[the note](a.md)'],
  ['the note', 'replace', 'the note'],
  ['a.md', 'replace', 'a.md'],
  ['An item', 'delete', '- [ ] An item\n'],
  ['left | right', 'delete', '| left | right |\n'],
  ['right', 'delete', 'right'],
])('a selection of %j holds both marks of a pair or neither', (selected, kind, expected) => {
  const state = stateOf(
    'Wait, and **never** block *`pay()`*.\n\n```js\n`text`\n```\n\nSee [the note](a.md).\n- [ ] An item\n\n| left | right |\n',
  )
  const { from, to } = withWholeMarks(state, rangeOf(state, selected), kind)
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
