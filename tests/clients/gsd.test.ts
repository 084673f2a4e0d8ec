import { execFileSync } from 'node:child_process'
import { cpSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { reviewer } from '../integration/agents/reviewer'
import { clientSandbox, installed } from './harness'

const phase = '.planning/phases/04-checkout'

async function gsdProject() {
  const box = clientSandbox()
  box.copyExample()
  const window = await reviewer(box)
  expect((await box.run(['setup', 'gsd', '--yes'])).stdout).toContain('the gate works')
  // GSD needs Node 24, which Electron has.
  const tools = installed('@opengsd/gsd-core/gsd-core/bin/gsd-tools.cjs')
  const options = { cwd: box.project, env: { ...box.env, ELECTRON_RUN_AS_NODE: '1' }, encoding: 'utf8' }
  const gsd = (...args) =>
    JSON.parse(execFileSync(resolve('node_modules/electron/dist/electron'), [tools, ...args], options))
  const gate = () =>
    gsd('loop', 'render-hooks', 'plan:post').activeHooks.find(({ capId }) => capId === 'planroom')
  const { project } = await window.host.send('project.open', { path: box.project })
  const plans = project.plans.filter((plan) => plan.phase).map(({ id }) => ({ plan: id }))
  return { box, window, gsd, gate, plans }
}

test('GSD loads the gate, which holds until every plan is approved and again after a change', async () => {
  const { box, window, gsd, gate, plans } = await gsdProject()
  expect(gate()).toMatchObject({ kind: 'gate', blocking: true, onError: 'halt' })
  const predicate = JSON.stringify(gate().check.predicate)
  const check = (folder = phase) => gsd('check', 'predicate', '--predicate', predicate, '--phase-dir', folder)
  for (const plan of plans) {
    expect(check()).toMatchObject({ block: true, message: expect.stringContaining('PLAN.md') })
    await window.decide(plan, 'approve', { override: 'The example has mistakes on purpose.' })
  }
  expect(check().block).toBe(false)
  expect(check('').block).toBe(true)
  box.write(`${phase}/04-02-PLAN.md`, `${box.read(`${phase}/04-02-PLAN.md`)}\nOne more thing.\n`)
  expect(check().block).toBe(true)

  await box.run(['setup', 'gsd', '--remove', '--yes'])
  expect(gate()).toBeUndefined()
})

test("GSD's installer accepts the gate for one project", async () => {
  const { box, gsd, gate } = await gsdProject()
  cpSync(join(box.home, '.gsd/capabilities/planroom'), box.path('gate'), { recursive: true })
  await box.run(['setup', 'gsd', '--remove', '--yes'])
  expect(gsd('capability', 'install', './gate', '--scope', 'project', '--yes')).toMatchObject({
    status: 'installed',
  })
  expect(gate()).toBeDefined()
})

test('GSD finds the REVIEWS.md that a verdict wrote', async () => {
  const { box, window, gsd, plans } = await gsdProject()
  expect(gsd('init', 'plan-phase', '4').has_reviews).toBe(false)
  await window.decide(plans[0], 'revise', { note: 'Use the existing cart.' })
  await expect.poll(() => box.read(`${phase}/04-REVIEWS.md`)).toContain('Use the existing cart.')
  expect(gsd('init', 'plan-phase', '4').has_reviews).toBe(true)
  expect(gsd('frontmatter', 'get', `${phase}/04-REVIEWS.md`)).toMatchObject({
    phase: '04',
    reviewers: ['planroom'],
  })
})
