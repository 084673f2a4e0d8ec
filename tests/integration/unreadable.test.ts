import { execFileSync } from 'node:child_process'
import { appendFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { hashText } from '#shared/review/text/hash'
import { sandbox } from '../support/integration'
import { dialects, titles } from '../support/review'
import { openPlan } from '../support/sandbox'

const phase = '.planning/phases/01-limits'
const gsdPath = `${phase}/01-01-PLAN.md`

async function check(box, ...paths) {
  const { code, stdout } = await box.run(['check', '--format', 'json', ...paths])
  return { code, ...JSON.parse(stdout) }
}

const approve = (owner, plan) =>
  owner.send('verdict.send', {
    plans: [{ plan: plan.id, seen: hashText(plan.text.toJSON()) }],
    verdict: 'approve',
  })

test('a merge conflict is a blocker in every dialect, and stops an approval', async () => {
  const box = sandbox()
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.email=test@example.com', ...args], {
      cwd: box.project,
      env: box.env,
      stdio: 'pipe',
    })
  const paths = { gsd: gsdPath, numbered: 'docs/plans/numbered.md', markdown: 'docs/plans/prose.md' }
  function commit(first) {
    for (const [dialect, path] of Object.entries(paths))
      box.write(path, dialects[dialect](titles.with(0, first)))
    git('add', '.')
    git('commit', '-m', first)
  }
  git('init', '-b', 'main')
  commit('Write tests')
  git('branch', 'other')
  commit('Write our tests')
  git('switch', 'other')
  commit('Write their tests')
  expect(() => git('merge', 'main')).toThrow('Command failed')

  const { code, plans } = await check(box)
  const blocked = ({ diagnostics }) =>
    diagnostics.some(({ rule, severity }) => rule === 'conflict-markers' && severity === 'blocker')
  expect([code, plans.map(blocked)]).toEqual([1, [true, true, true]])

  await box.serve()
  const owner = box.connect()
  await expect(approve(owner, await openPlan(owner, box.path(paths.markdown)))).rejects.toThrow(
    'merge conflict',
  )
})

test('a neighbour that cannot be read is named by check, in the findings and in an approval', async () => {
  const box = sandbox()
  box.write(gsdPath, dialects.gsd())
  const neighbours = ['.planning/ROADMAP.md', `${phase}/01-CONTEXT.md`, `${phase}/01-02-PLAN.md`]
  for (const path of neighbours) appendFileSync(box.write(path, '# Caf'), Buffer.of(0xe9))

  const { code, errors } = await check(box, gsdPath)
  expect([code, errors.toSorted()]).toEqual([
    2,
    neighbours.toSorted().map((path) => expect.stringContaining(`${box.path(path)} is not UTF-8`)),
  ])

  await box.serve()
  const owner = box.connect()
  const plan = await openPlan(owner, box.path(gsdPath))
  const named = () => plan.findings?.filter(({ rule }) => rule === 'neighbour-unreadable')
  await expect.poll(named).toHaveLength(3)
  expect(plan.dimensions.find(({ dimension }) => dimension === '7').reason).toContain(
    'CONTEXT.md is not UTF-8',
  )
  await expect(approve(owner, plan)).rejects.toThrow('ROADMAP.md is not UTF-8')

  for (const path of neighbours) box.write(path, '# Café\n')
  await expect.poll(named).toEqual([])
})
