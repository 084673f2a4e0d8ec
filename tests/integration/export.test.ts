import { appendFileSync, existsSync, readdirSync, symlinkSync } from 'node:fs'
import { expect, test } from 'vitest'
import { hashText } from '#shared/review/text/hash'
import { readFrontmatter } from '../../electron/project/files/frontmatter'
import { sandbox } from '../support/integration'
import { dialects } from '../support/review'

const approve = async (box, path, input = 'ok') =>
  expect((await box.run(['review', path, '--commands', '-', '--override', 'a trial'], { input })).code).toBe(
    0,
  )

test('exports the approved bytes with their record, and overwrites nothing unasked', async () => {
  const box = sandbox()
  const source = `\uFEFF${dialects.numbered().replaceAll('\n', '\r\n')}`
  box.write('plan.md', source)
  const exporting = (...flags) => box.run(['export', 'plan.md', ...flags])
  expect(await exporting('--out', 'out/final.md')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is not approved'),
  })
  expect(existsSync(box.path('out'))).toBe(false)
  expect((await exporting('--draft')).stdout).toBe(source)

  await approve(box, 'plan.md', 'comment --- sha256: 0 <script>\nok')
  expect((await exporting('--out', 'out/final.md')).code).toBe(0)
  expect(box.read('out/final.md')).toBe(source)
  expect(readFrontmatter(box.read('out/final.approval.md')).data).toMatchObject({
    sha256: hashText(source),
    scripted: 'true',
    notes: [{ body: '--- sha256: 0 <script>' }],
  })
  expect((await exporting('--out', 'out/final.html')).code).toBe(0)
  expect(box.read('out/final.html')).toContain('--- sha256: 0 &lt;script&gt;')

  box.write('out/final.md', 'mine')
  expect(await exporting('--out', 'out/final.md')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--force'),
  })
  expect(box.read('out/final.md')).toBe('mine')
  expect((await exporting('--out', 'out/final.md', '--force')).code).toBe(0)
  symlinkSync(box.path('plan.md'), box.path('link.html'))
  expect((await exporting('--out', 'link.html', '--force')).stderr).toContain('the plan itself')
  expect(box.read('plan.md')).toBe(source)

  appendFileSync(box.path('plan.md'), 'More.')
  expect(await exporting()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('changed since it was approved'),
  })
})

test('exports a whole phase with its set-up checklist, once every plan is approved', async () => {
  const box = sandbox()
  const phase = '.planning/phases/01-limits'
  box.write(`${phase}/01-01-PLAN.md`, dialects.gsd())
  box.write(
    `${phase}/01-02-PLAN.md`,
    dialects
      .gsd()
      .replace('wave: 1', 'wave: 1\nuser_setup:\n  - service: redis\n    env_vars: [{ name: REDIS_URL }]'),
  )
  await approve(box, `${phase}/01-01-PLAN.md`)
  expect((await box.run(['export', phase, '--out', 'out'])).stderr).toContain('01-02-PLAN.md is not approved')
  await approve(box, `${phase}/01-02-PLAN.md`)
  expect((await box.run(['export', phase, '--out', 'out'])).code).toBe(0)
  expect(readdirSync(box.path('out')).sort()).toEqual([
    '01-01-PLAN.approval.md',
    '01-01-PLAN.md',
    '01-02-PLAN.approval.md',
    '01-02-PLAN.md',
    'USER-SETUP.md',
  ])
  expect(box.read('out/USER-SETUP.md')).toContain('REDIS_URL')
  expect(JSON.parse((await box.run(['export', phase, '--format', 'json'])).stdout).plans).toMatchObject([
    { text: dialects.gsd(), status: 'approved', approval: { override: { reason: 'a trial' } } },
    { name: '01-02-PLAN.md' },
  ])
})

test('a closed request is exported as it was sent, whatever it has done to the steps', async () => {
  const box = sandbox()
  box.write('plan.md', '# Cache\n\n1. Measure reads\n2. Add a cache\n3. Test eviction\n4. Announce it\n')
  await approve(box, 'plan.md', 'del 1\nedit 2 Buy a server\nmove 4 after 2\nadd after 3 Watch it\nok')
  const { plans } = JSON.parse((await box.run(['export', 'plan.md', '--format', 'json'])).stdout)
  expect(plans[0].threads.map(({ kind, step, after, text }) => ({ kind, step, after, text }))).toEqual([
    { kind: 'delete', step: 1 },
    { kind: 'change', step: 2, text: 'Buy a server' },
    { kind: 'move', step: 4, after: 2 },
    { kind: 'add', step: 3, after: 3, text: 'Watch it' },
  ])
})
