import WebSocket from 'ws'
import { socketOrigin } from '#shared/protocol/invite-link'
import { messageOf } from '#shared/protocol/refusal'
import { maxFrameBytes, pingMs } from '#shared/protocol/relay-limits'
import type { HostLine } from './exchange'

export interface RelayAccount {
  origin: string
  token: string
  claim: string
}

/** Connects a host to a relay. It resolves once guests can reach the host, and `lost` runs when they no longer can. */
export function dialRelay(
  { origin, token, claim }: RelayAccount,
  deliver: (frame: Buffer) => void,
  lost: () => void,
) {
  return new Promise<HostLine>((resolve, reject) => {
    const socket = new WebSocket(`${socketOrigin(origin)}/host`, {
      headers: { Authorization: `Bearer ${token}`, 'Planroom-Claim': claim },
      maxPayload: maxFrameBytes,
      perMessageDeflate: false,
    })
    const watchdog = setTimeout(() => socket.terminate(), 3 * pingMs)
    const fail = (cause: string) => reject(new Error(`The relay at ${origin} ${cause}.`))
    socket.on('error', (error) => fail(`cannot be reached: ${messageOf(error)}`))
    socket.once('unexpected-response', (_request, { statusCode }) => {
      fail(statusCode === 401 ? 'refused the token' : `answered with status ${statusCode}`)
      socket.terminate()
    })
    socket.once('close', () => {
      clearTimeout(watchdog)
      fail('hung up')
    })
    socket.on('ping', () => watchdog.refresh())
    socket.on('message', (frame: Buffer) => {
      watchdog.refresh()
      deliver(frame)
    })
    socket.once('ping', () => {
      socket.once('close', lost)
      resolve({ send: (frame) => socket.send(frame), close: () => socket.off('close', lost).close() })
    })
  })
}
