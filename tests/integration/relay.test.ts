import { once } from 'node:events'
import { expect, test } from 'vitest'
import WebSocket from 'ws'
import { decodeFrame, encodeFrame, mailboxOf } from '../../electron/relay/frames'
import { sandbox } from '../support/integration'
import { openPlan } from '../support/sandbox'
import { joinAsGuest, relayToken, startProxy, startRedis, startRelayNode, through } from '../support/sharing'

const file = 'docs/plans/rate-limiting.md'

const share = (box, origin, ...args) => box.run(['share', file, '--role', 'edit', '--relay', origin, ...args])

test('one process is a whole relay, which serves the page and takes only its own token', async () => {
  const box = sandbox()
  box.copyExample()
  const { origin } = await startRelayNode(box)
  expect(await (await fetch(`${origin}/health`)).json()).toEqual({ healthy: true, sockets: 0 })
  expect(await (await fetch(origin)).text()).toContain('<title>Planroom</title>')
  expect(await share(box, origin)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('needs its token'),
  })
  expect(await share(box, origin, '--token', 'wrong')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('refused the token'),
  })
  const link = (await share(box, origin, '--token', relayToken)).stdout.trim()
  expect(link.startsWith(`${origin}/#join=`)).toBe(true)
  expect((await joinAsGuest(box, link, 'Guest')).text.toJSON()).toBe(box.read(file))
  expect((await share(box, origin)).code).toBe(0)
})

test('a guest who stops reading is dropped, and the others are not', async () => {
  const { port } = await startRelayNode(sandbox())
  const headers = { Authorization: `Bearer ${relayToken}`, 'Planroom-Claim': 'claim' }
  const host = new WebSocket(`ws://127.0.0.1:${port}/host`, { headers })
  await once(host, 'ping')
  const frames = []
  host.on('message', (data: Buffer) => frames.push(decodeFrame(data)))
  const guests = []
  for (const count of [1, 2]) {
    guests.push(new WebSocket(`ws://127.0.0.1:${port}/guest/${mailboxOf('claim')}`).on('error', () => {}))
    await once(guests.at(-1), 'open')
    await expect.poll(() => frames).toHaveLength(count)
  }
  const [stalled, reading] = frames.map(({ guest }) => guest)
  guests[0].pause()
  for (let sent = 0; sent < 500; sent++) host.send(encodeFrame('data', stalled, Buffer.alloc(128 * 1024)))
  host.send(encodeFrame('data', reading, Buffer.from('hello')))
  expect(String((await once(guests[1], 'message'))[0])).toBe('hello')
  await expect.poll(() => frames.at(-1)).toMatchObject({ kind: 'close', guest: stalled })
  for (const socket of [host, ...guests]) socket.terminate()
})

test('with host and guest on different nodes, losing either node or Redis loses nothing', async () => {
  const box = sandbox()
  box.copyExample()
  let redis = await startRedis(box)
  const startNode = () => startRelayNode(box, '--redis', redis.url)
  const nodes = { host: await startNode(), guest: await startNode() }
  const proxies = {
    host: await startProxy(box, nodes.host.port),
    guest: await startProxy(box, nodes.guest.port),
  }
  await box.serve()
  const owner = await openPlan(box.connect(), box.path(file))
  const link = (await share(box, proxies.host.origin, '--token', relayToken)).stdout.trim()
  const guest = await joinAsGuest(box, through(proxies.guest, link), 'Guest')

  const replaceNode = (side) => ({
    down: () => nodes[side].kill(),
    up: async () => (proxies[side].target = (nodes[side] = await startNode()).port),
  })
  const restartRedis = {
    down: () => redis.kill(),
    up: async () => (redis = await startRedis(box, redis.port)),
  }
  let expected = box.read(file)
  const comments = []
  const work = (mark) => {
    guest.text.insert(0, `Guest ${mark}. `)
    owner.text.insert(owner.text.length, `Owner ${mark}.\n`)
    expected = `Guest ${mark}. ${expected}Owner ${mark}.\n`
    comments.push(`Remark ${mark}`)
    return guest.connection.send('thread.add', {
      plan: guest.id,
      drafts: [{ id: mark, body: `Remark ${mark}`, target: { kind: 'plan' } }],
    })
  }

  for (const [index, { down, up }] of [replaceNode('guest'), replaceNode('host'), restartRedis].entries()) {
    const sent = [work(`before ${index}`)]
    await down()
    sent.push(work(`during ${index}`))
    await up()
    await Promise.all(sent)
    await expect
      .poll(() => [box.read(file), guest.text.toJSON(), owner.text.toJSON()], { timeout: 40_000 })
      .toEqual(Array(3).fill(expected))
    await expect
      .poll(() =>
        guest
          .review()
          .threads.map(({ body }) => body)
          .sort(),
      )
      .toEqual(comments.toSorted())
  }

  for (const { captured } of Object.values(proxies)) {
    const traffic = Buffer.concat(captured)
    expect(traffic.length).toBeGreaterThan(1000)
    for (const words of [expected.slice(200, 216), 'Guest during', 'Owner during', 'Remark'])
      expect(traffic.includes(words)).toBe(false)
  }
}, 150_000)

test('a node says so when Redis is out of reach', async () => {
  const box = sandbox()
  const redis = await startRedis(box)
  const { origin } = await startRelayNode(box, '--redis', redis.url)
  await redis.kill()
  await expect.poll(async () => (await fetch(`${origin}/health`)).status).toBe(503)
  const second = await box.run([
    'relay',
    '--listen',
    '127.0.0.1',
    '--port',
    '0',
    '--token',
    't',
    '--redis',
    redis.url,
  ])
  expect(second).toMatchObject({ code: 2, stderr: expect.stringContaining('Cannot reach Redis') })
})
