import { once } from 'node:events'
import { readdirSync, statSync } from 'node:fs'
import { get } from 'node:http'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import WebSocket from 'ws'
import { joinRooms } from '#shared/client/rooms'
import { protocolVersion } from '#shared/protocol/messages'
import { readReview, textOf } from '#shared/review/documents'
import { proofOf } from '#shared/protocol/proof'
import { sandbox } from '../support/integration'
import { openPlan } from '../support/sandbox'

async function running() {
  const box = sandbox()
  box.copyExample()
  const server = await box.serve()
  return { box, server, ...box.address() }
}

/** How a socket fares: the first event that it is sent, or why it ends. */
function attempt(port, query, headers = {}) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/control?${query}`, { headers })
  return new Promise((resolve) => {
    socket.once('message', (data: Buffer) => resolve(JSON.parse(data.toString()).event))
    socket.once('close', resolve).once('error', ({ message }) => resolve(message))
  }).finally(() => socket.terminate())
}

const request = (port, path, headers = {}) =>
  once(get({ host: '127.0.0.1', port, path, headers }), 'response').then(([response]) => response.resume())

test('only the right token, from our own page, opens a socket', async () => {
  const { port, token } = await running()
  const query = `token=${token}&v=${protocolVersion}`
  expect(await attempt(port, query)).toBe('welcome')
  expect(await attempt(port, query, { Origin: `http://127.0.0.1:${port}` })).toBe('welcome')
  expect(await attempt(port, `v=${protocolVersion}`)).toBe(4401)
  expect(await attempt(port, `token=${token}x&v=${protocolVersion}`)).toBe(4401)
  expect(await attempt(port, `token=${token}&v=0`)).toBe(4426)
  for (const Origin of ['https://example.com', `http://127.0.0.1:${port + 1}`, 'null'])
    expect(await attempt(port, query, { Origin })).toMatch('403')
  const rebound = `example.com:${port}`
  expect(await attempt(port, query, { Host: rebound, Origin: `http://${rebound}` })).toMatch('403')
})

test('the page is served with a strict policy, to our own names only, and nothing beside it', async () => {
  const { port, token } = await running()
  const page = await request(port, '/')
  expect(page.statusCode).toBe(200)
  expect(page.headers['content-security-policy']).toMatch(/default-src 'none'.*frame-ancestors 'none'/)
  expect((await request(port, '/', { Host: 'example.com' })).statusCode).toBe(403)
  expect((await request(port, '/../main/cli.cjs')).statusCode).toBe(404)
  expect(await (await fetch(`http://127.0.0.1:${port}/proof/abc`)).text()).toBe(proofOf(token, 'abc'))
})

test('the data folder is private, and opening a project writes nothing into it', async () => {
  const { box } = await running()
  const before = readdirSync(box.project, { recursive: true })
  await openPlan(box.connect(), box.path('docs/plans/rate-limiting.md'))
  expect(readdirSync(box.project, { recursive: true })).toEqual(before)
  for (const name of ['.', 'host.json', 'planroom.db'])
    expect(statSync(join(box.data, name)).mode & 0o077).toBe(0)
})

test('a second start attaches to the first', async () => {
  const { box, server, pid } = await running()
  const second = await box.serve()
  expect(second.url).toBe(server.url)
  expect(box.address().pid).toBe(pid)
})

test('of several starts at once, one becomes the host', async () => {
  const box = sandbox()
  const servers = await Promise.all([box.serve(), box.serve(), box.serve()])
  expect(new Set(servers.map(({ url }) => url)).size).toBe(1)
})

test('a link outlives a restart, but not the loss of its port', async () => {
  const { box, server, port, token } = await running()
  await server.kill()
  const again = await box.serve()
  expect(again.url).toBe(server.url)
  await again.kill()
  await sandbox().serve('--port', String(port))
  await box.serve()
  expect(box.address().token).not.toBe(token)
})

test('a bad message or frame costs only its own connection', async () => {
  const { box, port, token } = await running()
  const connection = box.connect()
  const plan = await openPlan(connection, box.path('docs/plans/rate-limiting.md'))
  const notAFrame = Buffer.from([0xff, 0xff, 0xff, 0xff])
  for (const path of ['control', plan.opened.rooms.text])
    for (const misbehave of [
      (socket) => socket.send(Buffer.from([0, 2, 200])),
      (socket) => socket._socket.write(notAFrame),
    ]) {
      const socket = new WebSocket(`ws://127.0.0.1:${port}/${path}?token=${token}&v=${protocolVersion}`)
      await once(socket, 'open')
      misbehave(socket)
      await once(socket, 'close')
    }
  await expect(connection.send('no.such', {})).rejects.toThrow('There is no command')
  await expect(connection.send('plan.open', { plan: 7 })).rejects.toThrow('plan: Invalid type')
  plan.text.insert(0, 'Still here. ')
  await expect.poll(() => box.read('docs/plans/rate-limiting.md')).toMatch(/^Still here\. /)
})

test('findings follow the typing', async () => {
  const { box } = await running()
  const plan = await openPlan(box.connect(), box.path('.planning/phases/04-checkout/04-02-PLAN.md'))
  const blockers = () =>
    plan.findings?.filter(({ severity }) => severity === 'blocker').map(({ anchor }) => anchor.quote)
  await expect.poll(blockers).toEqual(['true'])
  const at = plan.text.toJSON().indexOf('autonomous: true') + 'autonomous: '.length
  plan.text.applyDelta([{ retain: at }, { delete: 4 }, { insert: 'false' }])
  await expect.poll(blockers).toEqual([])
})

test('a missing path and a file that is not text are refused by name', async () => {
  const box = sandbox()
  box.write('picture.md', Buffer.from([0x89, 0x50, 0, 0xff]))
  expect(await box.run(['serve', 'nowhere'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('nowhere'),
  })
  expect(await box.run(['picture.md'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/picture\.md.*text/),
  })
})

test('a misspelt rule in the settings is reported until it is mended', async () => {
  const box = sandbox()
  const path = box.write('plans/plan.md', '# Plan\n')
  box.write('.planroom.yml', 'rules:\n  to-large: off\n')
  await box.serve()
  expect(await box.run(['verify', 'plans'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('There is no rule "to-large"'),
  })
  const owner = box.connect()
  const problems = async () => (await owner.send('project.open', { path })).project.problems
  await expect
    .poll(problems)
    .toEqual(['.planroom.yml:2:3: There is no rule "to-large". Did you mean "too-large"?'])
  box.write('.planroom.yml', 'approvals: 1\n')
  await expect.poll(problems).toEqual([])
})

test('a client can type into the documents that opening a plan gives, before its rooms are connected', async () => {
  const box = sandbox()
  const path = box.write('plans/plan.md', '# Plan 計画\n')
  await box.serve()
  const owner = box.connect()
  const { id } = await openPlan(owner, path)
  await owner.send('thread.add', { plan: id, drafts: [{ id: 'a', body: 'Why?', target: { kind: 'plan' } }] })
  const rooms = joinRooms(owner, await owner.send('plan.open', { plan: id, documents: true }))
  box.onClose(() => rooms.leave())
  expect(readReview(rooms.review.doc).threads).toMatchObject([{ body: 'Why?' }])
  textOf(rooms.text.doc).insert(2, 'Early ')
  await expect.poll(() => box.read(path)).toBe('# Early Plan 計画\n')
})

test('a command names the process of a host from another release', async () => {
  const box = sandbox()
  const path = box.write('plans/plan.md', '# Plan\n')
  const { child } = await box.serve()
  box.write(join(box.data, 'host.json'), JSON.stringify({ ...box.address(), version: protocolVersion - 1 }))
  expect(await box.run(['verify', path])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`end process ${child.pid}`),
  })
})
