import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import WebSocket from 'ws'
import { WebsocketProvider } from 'y-websocket'
import * as Y from 'yjs'
import { textOf } from '#shared/review/documents'
import { openPlan } from '../support/sandbox'
import { freePort, joinAsGuest, relayToken, startRelayNode } from '../support/sharing'
import { prosePlan } from './inputs'
import { elapsed, inSandbox, median, percentile, repeat, report } from './measure'
import { peer } from './peers'

const people = 50
const listeners = 3
const seconds = 8

/**
 * Everyone types five characters a second and moves their cursor. Three of them time each character that arrives.
 * The others drop what they receive unread, or this one process would be the bottleneck.
 */
async function typeTogether(providers) {
  const typedAt = new Map()
  const delays = []
  for (const { doc } of providers.slice(0, listeners))
    textOf(doc).observe(({ delta, transaction }) => {
      if (transaction.local) return
      for (const { insert = '' } of delta)
        for (const character of insert) delays.push(performance.now() - typedAt.get(character))
    })
  for (const provider of providers.slice(listeners)) provider.ws.onmessage = () => {}
  await Promise.all(
    providers.map(async ({ doc, awareness }, index) => {
      const text = textOf(doc)
      const start = performance.now() + (index * 200) / people
      for (let key = 0; key < seconds * 5; key++) {
        await sleep(start + key * 200 - performance.now())
        const character = String.fromCharCode(0x4e00 + typedAt.size)
        const at = index * 200 + key
        typedAt.set(character, performance.now())
        text.insert(at, character)
        const head = Y.createRelativePositionFromTypeIndex(text, at + 1)
        awareness.setLocalStateField('cursor', { anchor: head, head })
      }
    }),
  )
  const expected = listeners * (people - 1) * seconds * 5
  for (let waited = 0; delays.length < expected && waited < 300; waited++) await sleep(100)
  if (delays.length !== expected) throw new Error(`${delays.length} of ${expected} characters arrived.`)
  return delays
}

const planroom = (relayed) =>
  inSandbox(async (box) => {
    await box.serve()
    const owner = box.connect()
    const plan = await openPlan(owner, box.write('plans/shared.md', prosePlan(300)))
    const relay = relayed ? { url: (await startRelayNode(box)).origin, token: relayToken } : undefined
    const { link } = await owner.send('invite.create', { plans: [plan.id], role: 'edit', relay })
    const providers = []
    const joins = await repeat(people, (index) =>
      elapsed(async () => providers.push((await joinAsGuest(box, link, `Guest ${index}`)).rooms.text)),
    )
    if (!relayed) report('A guest connects and has the plan', median(joins))
    return typeTogether(providers)
  })

async function stockServer() {
  const port = await freePort()
  const script = join(peer('@y/websocket-server', '0.1.1'), 'src/server.js')
  const server = spawn(process.execPath, [script], { env: { HOST: '127.0.0.1', PORT: String(port) } })
  await once(server.stdout, 'data')
  const providers = await repeat(people, async (index) => {
    const doc = new Y.Doc()
    if (index === 0) textOf(doc).insert(0, prosePlan(300))
    const provider = new WebsocketProvider(`ws://127.0.0.1:${port}`, 'plan', doc, {
      WebSocketPolyfill: WebSocket,
      disableBc: true,
    })
    while (textOf(doc).length === 0 || !provider.synced) await sleep(5)
    return provider
  })
  try {
    return await typeTogether(providers)
  } finally {
    for (const part of providers.flatMap((provider) => [provider, provider.doc])) part.destroy()
    server.kill()
  }
}

export async function sharing() {
  process.setMaxListeners(0)
  const servers = {
    'local network': () => planroom(false),
    'through a relay': () => planroom(true),
    '@y/websocket-server 0.1.1, unencrypted': stockServer,
  }
  for (const [name, run] of Object.entries(servers)) {
    const delays = await run()
    report(
      `50 people typing, p99: ${name}`,
      percentile(delays, 0.99),
      'ms',
      `median ${median(delays).toFixed(1)} ms`,
    )
  }
}
