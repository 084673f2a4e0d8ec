import { createServer, type IncomingMessage } from 'node:http'
import { WebSocketServer, type WebSocket } from 'ws'
import { maxFrameBytes, pingMs } from '#shared/protocol/relay-limits'
import type { Bus } from './bus'
import { Exchange, sendOrDrop } from './exchange'
import { mailboxOf } from './frames'
import { bind, servePage } from './http'
import { isSameSecret } from './secrets'

const maxSockets = 10_000

interface RelayOptions {
  bus: Bus
  port: number
  /** The address to listen on. With none, all of them. */
  address?: string
  /** What a host must present. With none, only this process can be a host. */
  token?: string
}

/** Serves the guests' page, and forwards their encrypted frames. It stores nothing, and can read none of them. */
export async function startRelay({ bus, port, address, token }: RelayOptions) {
  const exchange = new Exchange(bus)
  const sockets = new WebSocketServer({ noServer: true, maxPayload: maxFrameBytes })
  const server = createServer((request, response) => {
    if (request.url !== '/health') return servePage(request, response)
    response.writeHead(bus.healthy() ? 200 : 503, { 'Content-Type': 'application/json' })
    response.end(JSON.stringify({ healthy: bus.healthy(), sockets: sockets.clients.size }))
  })
  server.maxConnections = maxSockets

  async function serveHost(socket: WebSocket, claim: string) {
    const closed = new Promise((resolve) => socket.once('close', resolve))
    const line = await exchange.host(
      mailboxOf(claim),
      (frame) => sendOrDrop(socket, frame),
      () => socket.terminate(),
    )
    // The host takes this as the sign that guests can reach it.
    socket.on('message', line.send).ping()
    await closed
    line.close()
  }

  /** What to do with an upgrade, or the status that refuses it. */
  function route({ url = '', headers }: IncomingMessage): string | ((socket: WebSocket) => void) {
    if (!bus.healthy()) return '503 Service Unavailable'
    const mailbox = /^\/guest\/([\w-]{22})$/.exec(url)?.[1]
    if (mailbox) return (socket) => exchange.guest(mailbox, socket)
    const claim = headers['planroom-claim']
    if (url !== '/host' || typeof claim !== 'string') return '404 Not Found'
    if (!token || !isSameSecret(headers.authorization ?? '', `Bearer ${token}`)) return '401 Unauthorized'
    return (socket) => void serveHost(socket, claim).catch(() => socket.terminate())
  }

  const silence = new WeakMap<WebSocket, number>()
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => {})
    const serve = route(request)
    if (typeof serve === 'string') return void socket.end(`HTTP/1.1 ${serve}\r\n\r\n`)
    sockets.handleUpgrade(request, socket, head, (webSocket) => {
      const heard = () => silence.delete(webSocket)
      serve(
        webSocket
          .on('error', () => {})
          .on('pong', heard)
          .on('message', heard),
      )
    })
  })

  const dropAll = () => sockets.clients.forEach((socket) => socket.terminate())
  bus.onBreak(dropAll)
  const bound = await bind(server, port, address)
  const pings = setInterval(() => {
    for (const socket of sockets.clients) {
      const missed = silence.get(socket) ?? 0
      silence.set(socket, missed + 1)
      if (missed < 3) socket.ping()
      else socket.terminate()
    }
  }, pingMs)

  return {
    port: bound,
    exchange,
    close() {
      clearInterval(pings)
      // A guest may be about to read why they are leaving.
      for (const socket of sockets.clients) socket.close(1001)
      setTimeout(dropAll, 1000).unref()
      server.close()
      server.closeAllConnections()
      bus.close()
    },
  }
}
