import fc from 'fast-check'
import { expect, test } from 'vitest'
import { normalise } from '#shared/plan/text'
import { restoreForm } from '../../../electron/project/files/line-ends'

test.each([
  ['\uFEFFa\r\nb\r\n', 'a\nx\nb\n', '\uFEFFa\r\nx\r\nb\r\n'],
  ['a', 'a\nb', 'a\nb'],
  ['a\r\nb\nc\r\n', 'a\nB\nc\n', 'a\r\nB\nc\r\n'],
  ['a\r\nb\nc\r\n', 'a\nb\nx\nc\n', 'a\r\nb\nx\nc\r\n'],
  ['a\r\nb\nc\r\n', 'c\nb\na\n', 'c\r\nb\na\r\n'],
  ['a\r\nb\nc\r\n', 'x\nb\n', 'x\r\nb\n'],
  ['a\r\nb\nc', 'a\nb\nc\nd', 'a\r\nb\nc\nd'],
  ['a\n\r\n\n\r\nb\n', 'A\n\n\n\nB\n', 'A\n\r\n\n\r\nB\n'],
  ['a\r\n\nb\r\nb\nc\n', 'A\nx\n\nb\nb\nC\n', 'A\r\nx\r\n\nb\r\nb\nC\n'],
  ['a\r\nb\r\n\nc\r\n\r\nd\n', 'a\n\nB\n\nc\n\nd\n', 'a\r\n\r\nB\r\n\nc\r\n\r\nd\n'],
])('%j edited to %j is saved as %j', (source, text, saved) => {
  expect(restoreForm(source, text)).toBe(saved)
})

const ending = fc.constantFrom('\n', '\r\n', '\r')
const lines = fc.array(fc.tuple(fc.constantFrom('', 'a', 'b', 'c', 'd'), ending), { maxLength: 20 })
const source = fc
  .tuple(fc.constantFrom('', '\uFEFF'), lines, fc.constantFrom('', 'a'))
  .map((parts) => parts.flat(2).join(''))
const options = { seed: 1, numRuns: 1000 }

test('unchanged text gives back the same bytes', () => {
  fc.assert(
    fc.property(source, (old) => restoreForm(old, normalise(old)) === old),
    options,
  )
})

test('what is saved reads back as the text', () => {
  const text = source.map(normalise)
  fc.assert(
    fc.property(source, text, (old, next) => normalise(restoreForm(old, next)) === next),
    options,
  )
})

test('typing within lines changes no line end', () => {
  const edited = fc.array(
    fc.tuple(fc.constantFrom('', 'a', 'b', 'c', 'd'), fc.constantFrom('\n', '\r\n'), fc.boolean()),
  )
  fc.assert(
    fc.property(edited, (rows) => {
      const expected = rows.map(([line, end, typed]) => line + (typed ? '!' : '') + end).join('')
      const old = rows.map(([line, end]) => line + end).join('')
      expect(restoreForm(old, normalise(expected))).toBe(expected)
    }),
    options,
  )
})
