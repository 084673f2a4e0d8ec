import { chmodSync, rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { hashText } from '#shared/review/text/hash'
import { locateTarget } from '#shared/review/anchors/targets'
import { dialects, draftOn, draftsOf, planOf, titles } from '../support/review'
import { path, reviewing, states } from '../support/reviewing'
import { openPlan } from '../support/sandbox'
import { joinAsGuest } from '../support/sharing'

test('an approval is refused if the file changed under the reviewer, and changes nothing', async () => {
  const { box, owner, plan, seen } = await reviewing()
  const shown = { ...seen(), drafts: draftsOf(plan.doc, 'del 1') }
  const slipped = `${dialects.numbered()}<!-- also push to main -->\n`
  box.write(path, slipped)
  await expect(owner.send('verdict.send', { plans: [shown], verdict: 'approve' })).rejects.toThrow(
    'changed while you were reading',
  )
  expect(box.read(path)).toBe(slipped)
  expect(plan.review()).toMatchObject({ rounds: [], threads: [] })
})

test('an approval takes in the last keystrokes, tells the agent of them, and is the message that was previewed', async () => {
  const { box, plan, ask, preview, decide, seen } = await reviewing()
  await ask('del 2\nkeep 2\nedit 3 First try\nedit 3 Answer 503')
  expect(box.read(path)).toBe(dialects.numbered())
  plan.text.insert(plan.text.length, '- A proxy hides callers.\n')
  const { text, feedback, obstacles } = await preview('approve')
  expect(obstacles).toEqual([])
  expect(text).toBe(`${dialects.numbered(titles.with(2, 'Answer 503'))}- A proxy hides callers.\n`)
  expect(feedback).toMatch(/## Keep\n.*\n- \[Step 2\][^]*## Direct edits[^]*\n\+- A proxy hides callers.\n/)

  await expect(decide('approve', { plans: [{ ...seen(), previewed: hashText('another') }] })).rejects.toThrow(
    'since its preview',
  )
  const round = await decide('approve', { plans: [{ ...seen(), previewed: hashText(feedback) }] })
  expect(round).toMatchObject({ feedback, edited: true, scripted: false, fileHash: hashText(box.read(path)) })
  expect(box.read(path)).toBe(text)
  await expect.poll(() => states(plan)).toEqual(['dismissed', 'open', 'dismissed', 'applied'])
})

test('someone else’s request stops an approval, and is in it only if it was applied', async () => {
  const { box, owner, plan, invite, decide, preview } = await reviewing()
  const guest = await joinAsGuest(box, await invite(), 'Visitor')
  const [remove, add] = draftsOf(guest.doc, 'del 1\nadd Log it')
  await guest.connection.send('thread.add', { plan: plan.id, drafts: [remove, add] })
  expect(await preview('approve')).toMatchObject({
    text: dialects.numbered(),
    obstacles: [{ thread: remove.id }, { thread: add.id }],
  })
  await expect(decide('approve', { override: 'in a hurry' })).rejects.toThrow('Visitor (guest)’s request')
  await expect(
    guest.connection.send('thread.apply', { plan: plan.id, threads: [remove.id] }),
  ).rejects.toThrow('editor')

  await owner.send('thread.set', { plan: plan.id, thread: remove.id, state: 'dismissed' })
  for (let attempt = 0; attempt < 2; attempt++)
    await owner.send('thread.apply', { plan: plan.id, threads: [add.id] })
  await expect.poll(() => plan.text.toJSON()).toContain('Log it')
  expect((await decide('approve')).details.steps).toEqual([...titles, 'Log it'])
})

test('threads are stamped by the host, and belong to their authors', async () => {
  const { box, owner, plan, invite } = await reviewing()
  const guest = await joinAsGuest(box, await invite(), 'Guest')
  const send = (name, input) => guest.connection.send(name, { plan: plan.id, ...input })
  const [mine, theirs] = [
    draftOn(plan.doc, '429'),
    draftOn(guest.doc, 'idle', { author: { id: 'owner' }, state: 'applied' }),
  ]
  await owner.send('thread.add', { plan: plan.id, drafts: [mine] })
  await send('thread.add', { drafts: [theirs] })
  await send('thread.edit', { thread: theirs.id, body: 'How idle?' })
  await expect(send('thread.edit', { thread: mine.id, body: 'x' })).rejects.toThrow('Only its author')
  await expect(send('thread.set', { thread: mine.id, state: 'resolved' })).rejects.toThrow('Only its author')
  await expect(send('thread.add', { drafts: [{ ...theirs, id: mine.id }] })).rejects.toThrow('Someone else’s')
  await expect(
    send('thread.add', {
      drafts: [
        { ...theirs, id: 'good' },
        { ...theirs, id: 'bad', body: ' ' },
      ],
    }),
  ).rejects.toThrow('needs some text')
  const flood = Array.from({ length: 10_000 }, (_, index) => ({
    id: `${index}`,
    target: { kind: 'plan' },
    body: 'x',
  }))
  await expect(send('thread.add', { drafts: flood })).rejects.toThrow('10000 threads')
  await expect
    .poll(() => plan.review().threads)
    .toMatchObject([
      { body: 'Why?', state: 'open' },
      { body: 'How idle?', state: 'open', author: { name: 'Guest', role: 'comment' } },
    ])
})

test('approvals count once an invite and only for the present text, and objections reach the agent', async () => {
  const { box, plan, invite, decide, seen } = await reviewing({ '.planroom.yml': 'approvals: 3\n' })
  const [first, second] = [await invite(), await invite()]
  const guests = await Promise.all(
    [
      [first, 'A'],
      [first, 'B'],
      [second, 'C'],
    ].map(([link, name]) => joinAsGuest(box, link, name)),
  )
  const take = (index, stance, note = '') =>
    guests[index].connection.send('stance.set', { ...seen(), stance, note })
  await Promise.all([take(0, 'approve'), take(1, 'approve')])
  await expect(decide('approve')).rejects.toThrow('2 of the 3')
  await take(2, 'approve')
  box.write('.planroom.yml', 'approvals: 1\n')
  plan.text.insert(0, ' ')
  await expect(decide('approve')).rejects.toThrow('1 of the 3')
  await Promise.all([take(0, 'approve'), take(1, 'object', 'Too strict'), take(2, 'approve')])
  expect((await decide('approve')).feedback).toContain(
    '- Approves: C (guest)\n- Objects: B (guest)\n  > Too strict',
  )
})

test('after a kill and a rewrite, a comment is on its words, and repeated commands count once', async () => {
  const { box, host, owner, plan, decide } = await reviewing()
  const words = 'is empty → src/limit.ts\n[4] Forget'
  const draft = draftOn(plan.doc, words)
  const commands = async () => {
    await owner.send('thread.add', { plan: plan.id, drafts: [draft] })
    await owner.send('thread.reply', { plan: plan.id, thread: draft.id, body: 'Both?' }, 'reply')
    await decide('revise', {}, 'verdict')
  }
  await commands()
  await host.kill()
  box.write(path, dialects.numbered().replace('Rate limiting', 'Limits for every caller'))
  await box.serve()
  await commands()

  const again = await openPlan(box.connect(), box.path(path))
  expect(again.review()).toMatchObject({
    threads: [{ replies: [{ body: 'Both?' }] }],
    rounds: [{ number: 1 }],
  })
  const { range } = locateTarget(again.doc, planOf(again.doc), again.review().threads[0].target)
  expect(box.read(path).slice(range.from, range.to)).toBe(words)
})

test('round two sends what was ignored or replied to, and not what was done', async () => {
  const { owner, plan, ask, decide, agentWrites } = await reviewing()
  await ask('del 5\nedit 2 Use a sliding window\nedit 3 Answer 503\nkeep 1')
  await decide('revise')
  await agentWrites(dialects.numbered([`${titles[0]} later`, 'Use a sliding window', ...titles.slice(2, 4)]))
  await owner.send('thread.reply', {
    plan: plan.id,
    thread: plan.review().threads[1].id,
    body: 'How wide is it?',
  })
  expect((await decide('revise')).details.items).toMatchObject([
    { kind: 'comment', step: 2, replies: [{ body: 'How wide is it?' }] },
    { kind: 'change', step: 3, since: 1 },
    { kind: 'keep', step: 1, broken: true },
  ])
  await expect.poll(() => states(plan)).toEqual(['resolved', 'open', 'open', 'open'])
})

test('a waiver lifts one blocker, and is recorded', async () => {
  const { owner, plan, decide, preview } = await reviewing({
    [path]: dialects.gsd().replace('wave: 1', 'wave: banana'),
  })
  await expect.poll(() => plan.findings).toBeDefined()
  const [first, ...rest] = plan.findings.filter(({ severity }) => severity === 'blocker')
  const waive = ({ key }) => owner.send('finding.waive', { plan: plan.id, key, reason: 'A prototype' })
  await Promise.all(rest.map(waive))
  expect((await preview('approve')).obstacles).toMatchObject([{ kind: 'blocker' }])
  await waive(first)
  expect((await decide('approve')).waivers).toContainEqual(
    expect.objectContaining({ rule: first.rule, reason: 'A prototype' }),
  )
})

async function decideTogether(spoil) {
  const other = 'docs/plans/other.md'
  const { box, owner, plan, seen } = await reviewing({ [other]: dialects.markdown() })
  const both = [plan, await openPlan(owner, box.path(other))]
  const plans = both.map((each) => ({ ...seen(each), drafts: draftsOf(each.doc, 'del 1') }))
  const approve = () => owner.send('verdict.send', { plans, verdict: 'approve' })
  spoil(box.path(other))
  await expect(approve()).rejects.toThrow('other.md')
  expect(box.read(path)).toBe(dialects.numbered())
  return { box, approve, other }
}

test('plans decided together are all approved, or none is', async () => {
  const { box, approve, other } = await decideTogether(rmSync)
  box.write(other, dialects.markdown())
  expect(await approve()).toMatchObject([{ number: 1 }, { number: 1 }])
  expect(box.read(other)).toBe(dialects.markdown(titles.slice(1)))
})

test('a save that fails takes the other plans’ changes back', async () => {
  const { box, approve, other } = await decideTogether((file) => chmodSync(file, 0o444))
  chmodSync(box.path(other), 0o644)
  expect(await approve()).toHaveLength(2)
  expect(box.read(path)).toBe(dialects.numbered(titles.slice(1)))
})
