import { expect, test } from 'vitest'
import { completePath } from '../../../electron/project/finding/paths'
import { scratch } from './scratch'

test.each([
  ['', ['src/']],
  ['.', ['.planning/']],
  ['src/c', ['src/cart/', 'src/Cart.tsx']],
  ['gone/', []],
  ['../', []],
  ['/', []],
  ['out/', []],
])('completes %j from inside the project', (prefix, paths) => {
  const box = scratch([
    'src/cart/a.ts',
    'src/Cart.tsx',
    'src/b.ts',
    '.planning/a',
    '.git/a',
    'node_modules/a',
  ])
  box.link('out', '..')
  expect(completePath(box.project, prefix)).toEqual(paths)
})
