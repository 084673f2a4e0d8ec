import { socketOrigin, type InviteLink } from '../protocol/invite-link'
import { guestProtocolVersion } from '../protocol/messages'
import { pingMs } from '../protocol/relay-limits'
import { callHost, challengeOf, tunnelReady, type Hello, type TunnelMessage } from '../protocol/tunnel'
import type { Route, Socket } from './connection'

/** More than any message of an honest host. */
const maxMessageBytes = 64 * 1024 * 1024

/** What anyone on the way can cause. Only the host can give a reason that is final. */
const dropped = { code: 1006, reason: '' }

type Guest = Pick<Hello, 'identity' | 'name'>

/** The way to the host for someone who has an invite's link. */
export function guestRoute(invite: InviteLink, guest: Guest, open: (url: string) => Socket): Route {
  return {
    prepare: () => tunnelReady,
    open: (path) =>
      new GuestSocket(open(`${socketOrigin(invite.origin)}/guest/${invite.mailbox}`), invite.hostKey, {
        ...guest,
        secret: invite.secret,
        version: guestProtocolVersion,
        path,
      }) as unknown as Socket,
  }
}

/** Looks like a WebSocket to the host, and is an encrypted one to the relay. */
class GuestSocket {
  readonly OPEN = 1
  readyState = 0
  onopen?: (() => void) | null
  onmessage?: ((event: { data: string | ArrayBufferLike }) => void) | null
  onclose?: ((event: typeof dropped) => void) | null
  readonly #socket: Socket
  readonly #tunnel: ReturnType<typeof callHost>['tunnel']
  readonly #watchdog: ReturnType<typeof setInterval>
  #silent = 0

  constructor(socket: Socket, hostKey: string, hello: Omit<Hello, 'challenge'>) {
    const { tunnel, opening } = callHost(hostKey)
    this.#socket = socket
    this.#tunnel = tunnel
    this.#watchdog = setInterval(() => ++this.#silent >= 3 && this.close(), pingMs)
    socket.binaryType = 'arraybuffer'
    socket.onopen = () => socket.send(opening)
    socket.onerror = () => {}
    socket.onclose = () => this.close()
    socket.onmessage = ({ data }) => {
      this.#silent = 0
      const message = this.#decrypt(new Uint8Array(data as ArrayBuffer), hello)
      if (message) this.#receive(message)
    }
  }

  send(data: string | Uint8Array): void {
    if (this.readyState === this.OPEN) this.#seal(typeof data === 'string' ? 'text' : 'binary', data)
  }

  close(): void {
    this.#end(dropped)
  }

  #seal(kind: TunnelMessage['kind'], data?: string | Uint8Array) {
    for (const frame of this.#tunnel.seal(kind, data)) this.#socket.send(frame)
  }

  #decrypt(frame: Uint8Array, hello: Omit<Hello, 'challenge'>) {
    try {
      if (this.#tunnel.begun) return this.#tunnel.open(frame, maxMessageBytes)
      this.#tunnel.begin(frame)
      this.#seal('hello', JSON.stringify({ ...hello, challenge: challengeOf(frame) }))
      this.readyState = this.OPEN
      this.onopen?.()
    } catch {
      this.close()
    }
    return undefined
  }

  #receive({ kind, data }: TunnelMessage) {
    const text = () => new TextDecoder().decode(data)
    // A tab in the background may run no timer for a minute, but it still answers.
    if (kind === 'ping') this.#seal('ping')
    else if (kind === 'close') this.#end(JSON.parse(text()) as typeof dropped)
    else this.onmessage?.({ data: kind === 'text' ? text() : data.buffer })
  }

  #end(event: typeof dropped) {
    if (this.readyState > this.OPEN) return
    this.readyState = 3
    clearInterval(this.#watchdog)
    this.#socket.onmessage = null
    this.#socket.close()
    this.onclose?.(event)
  }
}
