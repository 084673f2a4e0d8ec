import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { importsIn } from '../../scripts/layout/imports'
import { layoutProblems } from '../../scripts/layout/problems'

function problemsIn(files, layers = {}) {
  const root = mkdtempSync(join(tmpdir(), 'planroom-layout-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  for (const [name, source] of Object.entries<string>(files)) {
    mkdirSync(dirname(join(root, 'shared', name)), { recursive: true })
    writeFileSync(join(root, 'shared', name), source)
  }
  return layoutProblems(importsIn(root, ['shared']), layers)
}

test.each([
  "import { a } from './a'",
  "import type { A } from './a'",
  "export * from './a'",
  "export type { A } from '#shared/a'",
  "const load = () => import('./a')",
  "type A = typeof import('./a')",
])('a cycle of two files is found when it closes with: %s', (source) =>
  expect(problemsIn({ 'a.ts': "import './b'", 'b.tsx': source })).toEqual([
    'A cycle:\n  shared/a.ts imports shared/b.tsx\n  shared/b.tsx imports shared/a.ts',
  ]),
)

test('folders that import each other are a cycle at any depth, although no file is on one', () => {
  const files = { 'x/a/one.ts': "import '../b/deep/two'", 'x/b/deep/two.ts': '', 'x/a/four.ts': '' }
  expect(problemsIn(files)).toEqual([])
  expect(problemsIn({ ...files, 'x/b/three.ts': "import '../a/four'" })).toHaveLength(1)
})

test('an import may not lead to a higher layer', () => {
  const layers = { shared: [['top'], ['*'], ['base']] }
  expect(problemsIn({ 'top/a.ts': "import '../feature/b'", 'feature/b.ts': '' }, layers)).toEqual([])
  expect(problemsIn({ 'base/a.ts': "import '../feature/b'", 'feature/b.ts': '' }, layers)).toEqual([
    expect.stringContaining('shared/feature lies above shared/base'),
  ])
})
