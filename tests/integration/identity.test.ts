import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { hashText } from '#shared/review/text/hash'
import { sandbox } from '../support/integration'
import { draftOn } from '../support/review'
import { openPlan } from '../support/sandbox'
import { joinAsGuest } from '../support/sharing'
import { cachePlan, loginPlan, twoBranches } from '../support/two-plans'
import { claude } from './agents/payloads'
import { reviewer } from './agents/reviewer'

const comment = (owner, plan, words) =>
  owner.send('thread.add', { plan: plan.id, drafts: [draftOn(plan.doc, words)] })

test('a review is parked with its hook and its guest while another branch’s plan has the path', async () => {
  const box = sandbox()
  const { git, path } = twoBranches(box)
  const window = await reviewer(box)
  const owner = window.host
  const hook = claude(box, { text: cachePlan }).submit({
    tool_input: { plan: cachePlan, planFilePath: path },
  })
  const wait = await window.next()
  const cache = await openPlan(owner, path)
  await comment(owner, cache, 'nightly job')
  const { link } = await owner.send('invite.create', { plans: [cache.id], role: 'comment' })
  const guest = await joinAsGuest(box, link, 'Ada')

  git('switch', 'login')
  const login = await openPlan(owner, path)
  expect(login.review().threads).toEqual([])
  const plans = [{ plan: login.id, seen: hashText(loginPlan), drafts: [] }]
  await owner.send('verdict.send', { plans, verdict: 'approve', override: 'A test.' })
  await expect.poll(() => guest.status.state).toBe('parked')
  await expect(
    owner.send('verdict.send', {
      plans: [{ plan: cache.id, seen: hashText(cachePlan), drafts: [] }],
      verdict: 'approve',
      override: 'A test.',
    }),
  ).rejects.toThrow('another plan')
  expect(window.states()).toEqual(['waiting'])
  const late = await joinAsGuest(box, link, 'Bo')
  expect([guest.text.toJSON(), late.text.toJSON()]).toEqual([cachePlan, cachePlan])
  expect(await late.connection.send('history.list', { plan: cache.id })).not.toContainEqual(
    expect.objectContaining({ textHash: hashText(loginPlan) }),
  )
  cache.text.insert(cachePlan.length, '- Typed while parked.\n')
  await expect.poll(() => guest.text.toJSON()).toContain('Typed while parked')
  expect((await box.run(['verify', path])).code).toBe(0)
  expect(box.read(path)).toBe(loginPlan)

  git('switch', 'main')
  await expect.poll(() => box.read(path)).toBe(`${cachePlan}- Typed while parked.\n`)
  expect((await window.decide(wait, 'revise')).threads).toHaveLength(1)
  expect(JSON.stringify(await hook.answer)).toContain('nightly job')
})

test('with no host running, a worktree that is made again for another plan has another review', async () => {
  const box = sandbox()
  const { git } = twoBranches(box)
  const tree = join(box.folder, 'tree')
  const path = join(tree, 'PLAN.md')
  async function checkOut(branch) {
    const host = await box.serve()
    await host.kill('SIGTERM')
    rmSync(tree, { recursive: true, force: true })
    git('worktree', 'add', '--force', '--detach', tree, branch)
    const next = await box.serve()
    const owner = box.connect()
    const { project } = await owner.send('project.open', { path: tree })
    return { owner, entries: project.plans, stop: () => (owner.close(), next.kill('SIGTERM')) }
  }
  const first = await checkOut('main')
  const plans = [{ plan: first.entries[0].id, seen: hashText(cachePlan), drafts: [] }]
  await first.owner.send('verdict.send', { plans, verdict: 'deny', note: 'No.' })
  await first.stop()

  const second = await checkOut('login')
  expect(second.entries).toMatchObject([{ state: 'draft', rounds: 0 }])
  await comment(second.owner, await openPlan(second.owner, path), 'passkey')
  await second.stop()

  const third = await checkOut('main')
  expect(third.entries).toMatchObject([{ id: first.entries[0].id, state: 'denied', rounds: 1 }])
  expect((await openPlan(third.owner, path)).review().threads).toEqual([])
})

test('whatever a session submits after being sent back carries on the review, and after an approval does not', async () => {
  const box = sandbox()
  const window = await reviewer(box)
  const rounds = []
  const third = '# Move the shop\n\n1. Rent a van for the weekend, and pack the books\n'
  const fourth = '# Paint the door\n\n1. Buy two tins of green\n'
  for (const [text, verdict] of [
    [cachePlan, 'revise'],
    [loginPlan, 'deny'],
    [third, 'approve'],
    [fourth, 'deny'],
  ]) {
    const hook = claude(box, { text }).submit()
    rounds.push((await window.decide(await window.next(), verdict, { note: 'A note.' })).number)
    await hook.answer
  }
  expect(rounds).toEqual([1, 2, 3, 1])
})

test('with no session, what follows a request for changes on the same branch carries on the review', async () => {
  const box = sandbox()
  const { git, path } = twoBranches(box)
  const window = await reviewer(box)
  const byCommands = async (input) =>
    JSON.parse((await box.run(['review', path, '--json', '--commands', '-'], { input })).stdout).round
  expect(await byCommands('del 4')).toBe(1)
  git('switch', 'login')
  expect(await byCommands('del 4')).toBe(1)

  box.write(path, '# Move the shop\n\n1. Rent a van for the weekend, and pack the books\n')
  const waiting = box.start(['review', path])
  expect((await window.decide(await window.next(), 'revise', { note: 'No van.' })).number).toBe(2)
  await waiting.done
  box.write(path, '# Paint the door\n\n1. Buy two tins of green, and a brush that is wide enough\n')
  expect(await byCommands('stop')).toBe(3)
  box.write(path, '# Feed the cat\n\n1. Open a can every morning before anyone comes in\n')
  expect(await byCommands('del 1')).toBe(1)
})

test('a deleted plan leaves the list unless it has unsent words, and its review returns with its file', async () => {
  const box = sandbox()
  const [answered, commented] = [box.write('plans/a.md', cachePlan), box.write('plans/b.md', loginPlan)]
  await box.serve()
  const owner = box.connect()
  const [a, b] = [await openPlan(owner, answered), await openPlan(owner, commented)]
  await comment(owner, a, 'nightly job')
  await owner.send('verdict.send', {
    plans: [{ plan: a.id, seen: hashText(cachePlan), drafts: [] }],
    verdict: 'revise',
  })
  await comment(owner, b, 'passkey')
  const listed = async () =>
    (await owner.send('project.open', { path: box.project })).project.plans.map(
      ({ label, stage, rounds }) => `${label} ${stage} ${rounds}`,
    )
  for (const path of [answered, commented]) rmSync(path)
  await expect.poll(async () => (await listed()).sort()).toEqual(['a deleted 1', 'b deleted 0'])
  for (const { id } of [a, b]) await owner.send('plan.close', { plan: id })
  await expect.poll(listed).toEqual(['b deleted 0'])
  box.write(answered, cachePlan)
  await expect.poll(listed).toEqual(['a live 1', 'b deleted 0'])
})
