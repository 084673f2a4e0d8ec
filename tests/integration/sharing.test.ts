import { once } from 'node:events'
import { describe, expect, test } from 'vitest'
import WebSocket from 'ws'
import * as Y from 'yjs'
import { parseInvite } from '#shared/protocol/invite-link'
import { readReview, reviewMaps } from '#shared/review/documents'
import { hashText } from '#shared/review/text/hash'
import { sandbox } from '../support/integration'
import { openPlan } from '../support/sandbox'
import { connectGuest, joinAsGuest, routeFor, startProxy, through } from '../support/sharing'

const file = 'docs/plans/rate-limiting.md'

async function hosting(name = file) {
  const box = sandbox()
  box.copyExample()
  const server = await box.serve()
  const owner = box.connect()
  const plan = await openPlan(owner, box.path(name))
  const invite = (options = {}) => owner.send('invite.create', { plans: [plan.id], ...options })
  const guest = async (role, who = 'Guest') => joinAsGuest(box, (await invite({ role })).link, who)
  return { box, server, owner, plan, invite, guest }
}

const comment = (id, body) => ({ id, body, target: { kind: 'plan' } })

/** Presence shares the text's socket, so once the owner sees this, all that the guest sent before was handled. */
async function roundTrip(plan, guest) {
  guest.rooms.text.awareness.setLocalStateField('step', 2)
  await expect.poll(() => plan.rooms.text.awareness.getStates().get(guest.doc.clientID)?.step).toBe(2)
}

describe('roles', () => {
  test('an editor’s typing is saved', async () => {
    const { box, guest } = await hosting()
    ;(await guest('edit')).text.insert(0, 'From afar. ')
    await expect.poll(() => box.read(file)).toMatch(/^From afar\. /)
  })

  test.each(['view', 'comment'])('a guest who may %s cannot change the text', async (role) => {
    const { plan, guest } = await hosting()
    const before = plan.text.toJSON()
    const visitor = await guest(role)
    visitor.text.insert(0, 'Forged. ')
    await roundTrip(plan, visitor)
    expect(plan.text.toJSON()).toBe(before)
    await expect(visitor.connection.send('history.restore', { plan: plan.id, version: 1 })).rejects.toThrow(
      'takes an editor',
    )
  })

  test('a viewer cannot comment', async () => {
    const { plan, guest } = await hosting()
    const { connection } = await guest('view')
    await expect(
      connection.send('thread.add', { plan: plan.id, drafts: [comment('a', 'Hi')] }),
    ).rejects.toThrow('takes a commenter')
  })

  test('nobody writes the review directly, or sends the verdict for the owner', async () => {
    const { plan, guest } = await hosting()
    const editor = await guest('edit')
    reviewMaps(editor.rooms.review.doc).rounds.set('forged', { verdict: 'approve', number: 1 })
    const plans = [{ plan: plan.id, seen: hashText(plan.text.toJSON()) }]
    await expect(editor.connection.send('verdict.send', { plans, verdict: 'approve' })).rejects.toThrow(
      'takes the owner',
    )
    await editor.connection.send('thread.add', { plan: plan.id, drafts: [comment('a', 'Hi')] })
    await expect.poll(() => plan.review().threads).toHaveLength(1)
    expect(plan.review().rounds).toEqual([])
  })

  test('the host stamps who wrote, and no two people share a name', async () => {
    const { box, plan, invite } = await hosting()
    const { link } = await invite()
    const first = await joinAsGuest(box, link, 'Reviewer', 'the first secret')
    const second = await joinAsGuest(box, link, 'review\u200Ber', 'the second secret')
    const third = await joinAsGuest(box, link, 'Test Owner')
    const author = { id: 'owner', name: 'Test Owner', role: 'owner' }
    for (const [index, { connection }] of [first, second, third].entries())
      await connection.send('thread.add', {
        plan: plan.id,
        drafts: [{ ...comment(`t${index}`, 'Hi'), author }],
      })
    await expect
      .poll(() => plan.review().threads.map((thread) => thread.author.name))
      .toEqual(['Reviewer', 'reviewer (2)', 'Test Owner (2)'])
    await expect(
      second.connection.send('thread.edit', { plan: plan.id, thread: 't0', body: 'Mine now' }),
    ).rejects.toThrow()

    third.rooms.text.awareness.setLocalStateField('user', { name: 'Test Owner', color: 'red; display: none' })
    await roundTrip(plan, third)
    expect(plan.rooms.text.awareness.getStates().get(third.doc.clientID).user).toMatchObject({
      name: 'Test Owner (2)',
      color: expect.stringMatching(/^#[\da-f]{6}$/),
    })
  })
})

describe('reach', () => {
  test('a guest gets no other plan, path or project', async () => {
    const { box, owner, invite } = await hosting()
    const other = await openPlan(owner, box.path('docs/plans/search-in-sqlite.md'))
    const { link } = await invite({ role: 'edit' })
    const { connection, project, opened } = await joinAsGuest(box, link, 'Guest')
    expect(project.plans).toHaveLength(1)
    expect(JSON.stringify([project, opened])).not.toMatch(/bookshop|docs\//)
    for (const name of ['plan.open', 'history.list'])
      await expect(connection.send(name, { plan: other.id })).rejects.toThrow('not shared')
    await expect(connection.send('project.open', { path: box.project })).rejects.toThrow('takes the owner')
    const room = connection.route.open(other.opened.rooms.text)
    expect(await new Promise((resolve) => (room.onclose = resolve))).toMatchObject({ code: 4404 })
  })

  test('the owner’s preferences are not a guest’s', async () => {
    const { box, owner, invite } = await hosting()
    await owner.send('preferences.set', { preferences: { theme: 'dark', bounceBlockers: true } })
    const connection = connectGuest(box, (await invite()).link, 'Guest')
    const { preferences } = await new Promise((resolve) => connection.on('welcome', resolve))
    expect(preferences).toEqual({ name: '', theme: 'system', bounceBlockers: false })
  })

  test('a guest’s findings do not depend on any other file', async () => {
    const { box, plan, guest } = await hosting('.planning/phases/04-checkout/04-02-PLAN.md')
    const visitor = await guest('edit')
    visitor.text.insert(visitor.text.toJSON().indexOf('04-01') + 5, '9')
    const unresolved = ({ findings }) => findings?.some(({ message }) => message.includes('04-019'))
    await expect.poll(() => unresolved(plan)).toBe(true)
    visitor.text.applyDelta([
      { retain: visitor.text.toJSON().indexOf('execute') },
      { delete: 7 },
      { insert: 'banana' },
    ])
    await expect.poll(() => visitor.findings?.some(({ anchor }) => anchor.quote === 'banana')).toBe(true)
    expect(unresolved(visitor)).toBe(false)
    expect(JSON.stringify([visitor.findings, visitor.dimensions])).not.toContain(box.folder)
  })

  test('a finding that the owner passes on reaches the agent, and its message no guest', async () => {
    const { box, server, owner, plan, guest, invite } = await hosting(
      '.planning/phases/04-checkout/04-02-PLAN.md',
    )
    const message = '04-01 also changes src/unshared.ts.'
    // Only a finding whose rule still fires is sent.
    await expect.poll(() => plan.findings?.[0]).toBeDefined()
    const diagnostic = { rule: plan.findings[0].rule, severity: 'warning' }
    const key = 'a-hash-of-unshared-words'
    const pass = (connection, id, body) =>
      connection.send('thread.add', {
        plan: plan.id,
        drafts: [
          {
            ...comment(id, body),
            diagnostic: { ...diagnostic, key: connection === owner ? key : undefined },
          },
        ],
      })
    const sendBack = () =>
      owner.send('verdict.send', {
        plans: [{ plan: plan.id, seen: hashText(plan.text.toJSON()) }],
        verdict: 'revise',
      })
    const fromNowOn = await guest('view', 'Viewer')
    await pass(owner, 'before', message)
    await sendBack()
    const visitor = await joinAsGuest(box, (await invite({ history: true })).link, 'Guest')
    await pass(owner, 'after', message)
    await pass(visitor.connection, 'theirs', 'From the plan alone.')
    await owner.send('thread.reply', { plan: plan.id, thread: 'after', body: 'Please.' })
    const [round] = await sendBack()
    expect(round.feedback).toContain(message)

    await expect.poll(() => visitor.review().rounds).toHaveLength(2)
    expect(visitor.review().threads.map(({ body }) => body)).toEqual(['', '', 'From the plan alone.'])
    expect(visitor.review().rounds[1].feedback).toMatch(
      new RegExp(`${diagnostic.rule}[^]*Please\\.[^]*From the plan alone`),
    )
    await expect.poll(() => fromNowOn.review().rounds).toHaveLength(2)
    for (const { rooms } of [visitor, fromNowOn])
      expect(Buffer.from(Y.encodeStateAsUpdate(rooms.review.doc)).includes('unshared')).toBe(false)
    const { documents } = await visitor.connection.send('plan.open', { plan: plan.id, documents: true })
    expect(atob(documents.review)).toContain('From the plan alone.')
    expect(atob(documents.review)).not.toContain('unshared')
    const room = visitor.connection.route.open(plan.opened.rooms.review)
    expect(await new Promise((resolve) => (room.onclose = resolve))).toMatchObject({ code: 4404 })

    await server.kill()
    await box.serve()
    await owner.send('thread.set', { plan: plan.id, thread: 'after', state: 'resolved' })
    await expect.poll(() => visitor.review().threads[1]).toMatchObject({ state: 'resolved', body: '' })
    expect(plan.review().threads[1].body).toBe(message)
  })

  test('the comments that `planroom edit` leaves in a shared plan name a finding without its message', async () => {
    const { box, owner, plan, invite } = await hosting()
    await invite()
    const editor = box.start(['edit', file])
    await expect.poll(() => owner.send('queue.follow', {})).toHaveLength(1)
    const diagnostic = { rule: 'file-conflict', severity: 'warning' }
    const drafts = [{ ...comment('a', 'See src/unshared.ts.'), diagnostic }]
    const plans = [{ plan: plan.id, seen: hashText(plan.text.toJSON()), drafts }]
    await owner.send('verdict.send', { plans, verdict: 'revise' })
    await editor.done
    expect(box.read(file)).toContain('<!-- REVIEW: Fix file-conflict. -->')
  })

  test('a guest sees a waiver and not its finding, and gets no hash of the message', async () => {
    const { owner, plan, guest } = await hosting('.planning/phases/04-checkout/04-02-PLAN.md')
    const visitor = await guest('edit')
    visitor.text.insert(visitor.text.toJSON().indexOf('execute'), 'banana')
    const wrongType = ({ findings }) => findings?.find(({ anchor }) => anchor.quote === 'bananaexecute')
    await expect.poll(() => wrongType(plan) && wrongType(visitor)).toBeDefined()
    const { key, rule } = wrongType(plan)
    await owner.send('finding.waive', { plan: plan.id, key, reason: 'On purpose.' })
    await expect.poll(() => wrongType(visitor)).toBeUndefined()
    await expect.poll(() => visitor.review().waivers).toMatchObject([{ rule, reason: 'On purpose.' }])
    expect(Buffer.from(Y.encodeStateAsUpdate(visitor.rooms.review.doc)).includes(key)).toBe(false)
    await owner.send('finding.waive', { plan: plan.id, key })
    await expect.poll(() => wrongType(visitor)).toBeDefined()
    await expect.poll(() => visitor.review().waivers).toEqual([])
  })

  test('what changed while no guest was there reaches one who comes back', async () => {
    const { box, server, owner, plan, invite } = await hosting()
    const seen = hashText(plan.text.toJSON())
    await owner.send('stance.set', { plan: plan.id, stance: 'object', seen })
    const { link } = await invite({ role: 'view' })
    const visitor = await joinAsGuest(box, link, 'Guest')
    expect(visitor.review().stances).toHaveLength(1)
    visitor.rooms.leave()
    await server.kill()
    await box.serve()
    await owner.send('stance.set', { plan: plan.id, seen })
    await owner.send('thread.add', { plan: plan.id, drafts: [comment('a', 'Meanwhile')] })
    const kept = visitor.rooms.review.doc
    Y.applyUpdate(kept, Y.encodeStateAsUpdate((await joinAsGuest(box, link, 'Guest')).rooms.review.doc))
    expect(readReview(kept)).toMatchObject({ stances: [], threads: [{ body: 'Meanwhile' }] })
  })

  test('nothing that crosses the local network holds the plan, a comment or a name', async () => {
    const { box, plan, invite } = await hosting()
    const { link } = await invite()
    const proxy = await startProxy(box, Number(new URL(link).port))
    const visitor = await joinAsGuest(box, through(proxy, link), 'Unmistakable')
    await visitor.connection.send('thread.add', { plan: plan.id, drafts: [comment('a', 'Unrepeatable')] })
    await expect.poll(() => visitor.review().threads).toHaveLength(1)
    const captured = Buffer.concat(proxy.captured)
    expect(captured.length).toBeGreaterThan(plan.text.length)
    for (const words of [plan.text.toJSON().slice(0, 16), 'Unmistakable', 'Unrepeatable'])
      expect(captured.includes(words)).toBe(false)
  })
})

describe('the end of an invite', () => {
  test('revoking disconnects at once, and the link is dead', async () => {
    const { box, owner, invite } = await hosting()
    const [ending, staying] = [await invite(), await invite()]
    const visitor = await joinAsGuest(box, ending.link, 'Guest')
    await owner.send('invite.revoke', { invite: ending.id })
    await expect
      .poll(() => visitor.connection.state)
      .toMatchObject({ kind: 'closed', reason: expect.stringContaining('revoked') })
    await expect(connectGuest(box, ending.link, 'Guest').send('project.shared', {})).rejects.toThrow(
      'expired or was revoked',
    )
    expect((await joinAsGuest(box, staying.link, 'Other')).text.length).toBeGreaterThan(0)
  })

  test('an expired link is dead', async () => {
    const { box, owner, invite } = await hosting()
    const lasting = await invite()
    const { link } = await invite({ hours: 0.2 / 3600 })
    await expect.poll(async () => (await owner.send('invite.list', {})).invites).toEqual([lasting])
    await expect(connectGuest(box, link, 'Guest').send('project.shared', {})).rejects.toThrow('expired')
  })

  test('once the last one ends, nothing listens', async () => {
    const { box, invite } = await hosting()
    const { origin } = new URL((await invite()).link)
    const answers = () =>
      fetch(`${origin}/health`).then(
        ({ ok }) => ok,
        () => false,
      )
    expect(await answers()).toBe(true)
    expect((await box.run(['share', file, '--revoke'])).stdout).toBe('Revoked 1 invite.\n')
    await expect.poll(answers).toBe(false)
  })
})

test('planroom share starts a host, and shares a phase for comments for a day', async () => {
  const box = sandbox()
  box.copyExample()
  const { url, role, expires } = JSON.parse(
    (await box.run(['share', '.planning/phases/04-checkout', '--json'])).stdout,
  )
  expect(role).toBe('comment')
  expect(Math.round((Date.parse(expires) - Date.now()) / 3_600_000)).toBe(24)
  expect((await joinAsGuest(box, url, 'Guest')).project.plans.map(({ label }) => label)).toEqual([
    '04-01',
    '04-02',
    '04-03',
  ])
  expect(await box.run(['share', '.'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('neither a plan nor'),
  })
})

test('what a guest does while the host is away arrives once, after its restart', async () => {
  const { box, server, plan, guest } = await hosting()
  const before = box.read(file)
  const visitor = await guest('edit')
  await server.kill()
  await expect.poll(() => visitor.connection.state.kind).toBe('offline')
  visitor.text.insert(0, 'Offline. ')
  const sent = visitor.connection.send('thread.add', { plan: plan.id, drafts: [comment('a', 'Offline too')] })
  await box.serve()
  await sent
  await expect.poll(() => box.read(file)).toBe(`Offline. ${before}`)
  await expect.poll(() => plan.review().threads.map(({ body }) => body)).toEqual(['Offline too'])
})

test('a plan of several frames reaches a guest whole', async () => {
  const { box, plan, guest } = await hosting()
  const visitor = await guest('edit')
  const long = 'Ünïcode 計画 🙂 goes on. '.repeat(10).concat('\n\n').repeat(2000)
  visitor.text.insert(0, long)
  await expect.poll(() => box.read(file).startsWith(long)).toBe(true)
  expect((await guest('view')).text.toJSON()).toBe(plan.text.toJSON())
})

describe('bad input costs only its own connection', () => {
  async function stillWorks({ plan, guest }) {
    ;(await guest('edit', 'Honest')).text.insert(0, 'Fine. ')
    await expect.poll(() => plan.text.toJSON()).toMatch(/^Fine\. [^\r]*$/)
    expect(plan.text.toDelta()).toHaveLength(1)
  }

  test.each([
    ['an embed', (doc) => doc.getText('text').insertEmbed(0, { image: 'x' })],
    ['formatting', (doc) => doc.getText('text').format(0, 2, { bold: true })],
    ['a carriage return', (doc) => doc.getText('text').insert(0, '\r')],
    ['another shared type', (doc) => doc.getMap('other').set('key', new Y.Text())],
  ])('%s in the text room', async (_name, misbehave) => {
    const room = await hosting()
    const visitor = await room.guest('edit')
    const closed = new Promise((resolve) => visitor.rooms.text.once('closed', resolve))
    misbehave(visitor.doc)
    expect(await closed).toMatchObject({ code: 4400 })
    await stillWorks(room)
  })

  test('noise, an oversized frame and a flood', async () => {
    const room = await hosting()
    const { link } = await room.invite()
    const { origin, mailbox } = parseInvite(link)
    for (const frames of [
      [Buffer.from('noise')],
      [Buffer.alloc(56, 9), Buffer.alloc(99, 1)],
      [Buffer.alloc(200_000)],
    ]) {
      const socket = new WebSocket(`${origin.replace('http', 'ws')}/guest/${mailbox}`).on('error', () => {})
      await once(socket, 'open')
      for (const frame of frames) socket.send(frame)
      await new Promise((resolve) => socket.once('close', resolve))
    }
    const route = routeFor(link, 'Loud')
    await route.prepare()
    const command = JSON.stringify({ id: 'a', name: 'project.shared', input: {} })
    for (const messages of [Array(1500).fill(command), ['x'.repeat(3_000_000)]]) {
      const socket = route.open('control')
      socket.onopen = () => messages.forEach((message) => socket.send(message))
      await new Promise((resolve) => (socket.onclose = resolve))
    }
    await stillWorks(room)
  })
})
