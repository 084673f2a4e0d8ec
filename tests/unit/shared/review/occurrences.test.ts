import fc from 'fast-check'
import { expect, test } from 'vitest'
import { occurrence } from '#shared/review/anchors/occurrences'

test('the index finds what a search of the whole text finds', () => {
  const parts = ['a', 'ab', '\n', 'a'.repeat(70), 'Keep the old path behind a flag for one release.\n']
  const text = fc.array(fc.constantFrom(...parts), { maxLength: 60, size: 'max' }).map((all) => all.join(''))
  fc.assert(
    fc.property(text, fc.nat(), fc.nat(330), fc.constantFrom('', '', 'b'), (whole, start, length, extra) => {
      const words = whole.slice(start % (whole.length + 1)).slice(0, length) + extra
      const at = whole.indexOf(words)
      const again = at !== -1 && whole.includes(words, at + 1)
      expect(occurrence({ text: whole }, words)).toEqual({ at, again })
    }),
    { seed: 9, numRuns: 2000 },
  )
})
