import { expect, test } from 'vitest'
import { searchPlans } from '../../../electron/project/finding/search'
import { scratch } from './scratch'

test('finds plain text in any case and either Unicode form, and passes over what it cannot read', () => {
  const box = scratch({ 'a.md': 'one\r\n  CAFE\u0301 (a+b)\r\ncafé aab', 'b.md': '\0café (a+b)' })
  expect(searchPlans(['gone.md', 'b.md', 'a.md'].map(box.path), 'café (a+b')).toEqual([
    { path: box.path('a.md'), line: 2, text: 'CAFÉ (a+b)' },
  ])
})

test('one plan cannot crowd out the others, nor one long line the list', () => {
  const box = scratch({ 'a.md': 'cart\n'.repeat(1000), 'b.md': `${'x'.repeat(5000)}cart${'x'.repeat(5000)}` })
  const last = searchPlans(['a.md', 'b.md'].map(box.path), 'cart').at(-1)
  expect(last).toEqual({ path: box.path('b.md'), line: 1, text: `…${'x'.repeat(60)}cart${'x'.repeat(160)}` })
})
