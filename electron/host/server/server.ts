import { createServer, type IncomingMessage, type Server } from 'node:http'
import { WebSocketServer } from 'ws'
import { appOrigin, closeCodes, protocolVersion, type HostAddress } from '#shared/protocol/messages'
import { proofOf } from '#shared/protocol/proof'
import { bind, servePage } from '../../relay/http'
import { isSameSecret, newSecret } from '../../relay/secrets'
import type { Store } from '../store/database'
import { records } from '../store/records'
import type { Accept } from './accept'
import { channelOf, maxMessageBytes } from './channel'
import type { Access } from './client'

/**
 * A page of another site names that site in `Origin`, or in `Host` if it rebinds its DNS to loopback.
 * Any port will do, since SSH may forward another one.
 */
function isOurs({ headers: { host = '', origin } }: IncomingMessage) {
  return (
    /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) &&
    [undefined, `http://${host}`, appOrigin].includes(origin)
  )
}

const loopback = '127.0.0.1'

/** The last port and token serve again, so that open pages outlive a restart. If the port is lost, so is the token. */
async function takeAddress(server: Server, store: Store, wanted?: number): Promise<HostAddress> {
  const stored = records(store, 'address')
  const last = stored.get('host')
  const port = await bind(server, wanted ?? last?.port ?? 0, loopback).catch((error: Error) => {
    if (wanted === undefined) return bind(server, 0, loopback)
    throw new Error(`Cannot listen on port ${wanted} (${error.message}). Choose another with --port.`)
  })
  if (port === last?.port) return last
  const address = { port, token: newSecret() }
  store.attempt(() => stored.set('host', address))
  return address
}

/** Serves the page and the owner's sockets, on loopback only. */
export async function listen(store: Store, owner: Access, accept: Accept, port?: number) {
  const server = createServer()
  const address = await takeAddress(server, store, port)
  const sockets = new WebSocketServer({ noServer: true, maxPayload: maxMessageBytes })

  server.on('request', (request, response) => {
    if (!isOurs(request)) return void response.writeHead(403).end('Planroom answers only its own pages.')
    const nonce = /^\/proof\/([\w-]+)$/.exec(request.url ?? '')?.[1]
    if (nonce) return void response.end(proofOf(address.token, nonce))
    servePage(request, response)
  })

  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => {})
    if (!isOurs(request)) return void socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')
    const [path = '', search] = (request.url ?? '').slice(1).split('?')
    const query = new URLSearchParams(search)
    // A browser can read a close code, but not the status of a refused upgrade.
    sockets.handleUpgrade(request, socket, head, (webSocket) => {
      const channel = channelOf(webSocket)
      if (!isSameSecret(query.get('token') ?? '', address.token))
        channel.close(closeCodes.denied, 'This link is out of date. Run `planroom serve` for a new one.')
      else if (query.get('v') !== String(protocolVersion))
        channel.close(closeCodes.version, 'Another release of Planroom is running. Quit it, then try again.')
      else accept(channel, path, owner)
    })
  })

  return {
    address,
    close() {
      for (const socket of sockets.clients) socket.terminate()
      server.close()
      server.closeAllConnections()
    },
  }
}
