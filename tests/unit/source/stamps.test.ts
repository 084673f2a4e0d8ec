import { execFileSync } from 'node:child_process'
import { renameSync, rmSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { currentCode, noteCheck } from '../../../electron/host/plans/checking/snapshots'
import { limitedTo } from '../../../electron/source/limited'
import { Snapshot } from '../../../electron/source/snapshot'
import { Stamps } from '../../../electron/source/stamps'
import { scratch } from '../project/scratch'

const files = { 'PLAN.md': '', 'src/a.ts': 'one', 'lib/cart/b.ts': '', 'app/c.ts': 'total', 'far/d.ts': '' }

async function changedBy(change) {
  const box = scratch(files)
  const git = (...args) => execFileSync('git', args, { cwd: box.project })
  git('init', '-q')
  const stamps = new Stamps(box.project)
  const source = new Snapshot(box.project, undefined, stamps)
  await source.answer(() => [
    source.read('src/a.ts'),
    source.kindOf('src/new/e.ts'),
    source.kindOf('.nvmrc'),
    source.endingIn('cart/tax.ts'),
    source.search(['total']),
  ])
  expect(stamps.changed).toBe(false)
  change({ ...box, git })
  return stamps.changed
}

test.each([
  ['a file that was read is written', ({ write }) => write('src/a.ts', 'three')],
  ['a file that was read is removed', ({ path }) => rmSync(path('src/a.ts'))],
  ['a missing file appears', ({ write }) => write('src/new/e.ts', '')],
  ['a missing hidden file appears', ({ write }) => write('.nvmrc', '')],
  ['a shortened path gets a file', ({ write }) => write('lib/cart/tax.ts', '')],
  ['a name leaves its file', ({ write }) => write('app/c.ts', 'sum')],
  ['the branch is switched', ({ git }) => git('checkout', '-qb', 'another')],
])('answers are outdated when %s', async (_, change) => expect(await changedBy(change)).toBe(true))

test.each([
  ['another file is written', ({ write }) => write('far/d.ts', 'new')],
  ['the plan is saved', ({ write, path }) => renameSync(write('.PLAN.md.tmp', 'new'), path('PLAN.md'))],
])('answers hold when %s', async (_, change) => expect(await changedBy(change)).toBe(false))

test('a view of some files gives the same answers whatever the other files are', async () => {
  const paths = ['src/a.ts', 'src/b.ts', 'src/link.ts', 'src/../.env', 'src/deep/../a.ts', 'lib', 'src']
  async function answers(others) {
    const box = scratch({ 'src/a.ts': 'const total = 1', ...others })
    box.link('src/link.ts', 'src/b.ts')
    const source = new Snapshot(box.project)
    const view = limitedTo(source, ['src/a.ts', 'src/link.ts'])
    return source.answer(() => ({
      paths: paths.map((path) => [
        view.kindOf(path),
        view.read(path),
        view.symbols(path)?.length,
        view.occurrences(path, 'total').length,
      ]),
      files: [view.files(), view.endingIn('b.ts')],
      search: view.search(['total', 'secret']),
    }))
  }
  const alone = await answers({})
  expect(alone.paths[0]).toEqual(['file', { text: 'const total = 1' }, 1, 1])
  expect(
    await answers({ 'src/b.ts': 'secret(total)', '.env': 'secret', 'lib/b.ts': '', 'src/deep/c.ts': '' }),
  ).toEqual(alone)
})

test('the code is read anew once it is old, and later where a check is slow', () => {
  vi.useFakeTimers({ toFake: ['performance'] })
  onTestFinished(() => void vi.useRealTimers())
  const { project } = scratch(files)
  const versionAfter = (ms) => (vi.advanceTimersByTime(ms), currentCode(project).version)
  const first = versionAfter(0)
  expect([versionAfter(9000), versionAfter(2000)]).toEqual([first, first + 1])
  noteCheck(project, 1000)
  expect([versionAfter(190_000), versionAfter(20_000)]).toEqual([first + 1, first + 2])
})
