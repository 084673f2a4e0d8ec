import { expect, test } from 'vitest'
import { struckParts } from '../../../renderer/editor/review/suggestion'
import { rangeOf, stateOf } from './state'

test.each([
  ['note](a.md) and', ['note', ' and']],
  ['[the note](a.md) and', ['[the note](a.md) and']],
  ['note', ['note']],
])('a deletion of %j strikes %j', (words, expected) => {
  const state = stateOf('# Plan\n\nSee [the note](a.md) and more\n', { mode: 'review' })
  const parts = struckParts(state, rangeOf(state, words))
  expect(parts.map(({ from, to }) => state.sliceDoc(from, to))).toEqual(expected)
})
