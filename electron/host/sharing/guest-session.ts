import * as v from 'valibot'
import { limits } from '#shared/plan/limits'
import { closeCodes, guestProtocolVersion } from '#shared/protocol/messages'
import {
  answerGuest,
  challengeOf,
  hello,
  type Hello,
  type HostKeys,
  type Tunnel,
  type TunnelMessage,
} from '#shared/protocol/tunnel'
import { budget, megabytes } from '../../relay/budget'
import type { Channel } from '../server/channel'

const helloBytes = 4096
const commandBytes = megabytes(2)
/** A guest may paste a whole plan. */
const roomBytes = limits.planBytes + megabytes(2)

const helloMessage = v.pipe(v.string(), v.parseJson(), hello)

/** The relay's side of one guest socket. */
interface Wire {
  send(frame: Uint8Array): void
  /** Tells the relay, and forgets this session. */
  hangUp(): void
}

/**
 * One guest socket, decrypted. The relay has limits too, but it is not trusted to keep them.
 * Whatever goes wrong here ends this session alone.
 */
export class GuestSession implements Channel {
  /** The invite that let it in. */
  invite?: string
  readonly #keys: HostKeys
  readonly #wire: Wire
  readonly #admit: (session: GuestSession, hello: Hello) => void
  readonly #bytesIn = budget(megabytes(32), megabytes(1))
  /** A short command can ask for a long answer, and all guests share the host's uplink. */
  readonly #bytesOut = budget(megabytes(64), megabytes(2))
  #messagesIn = budget(2000, 200)
  #maxBytes = helloBytes
  #tunnel?: Tunnel
  #listener?: { received(data: Uint8Array): void; closed(): void }
  #missedPings = 0
  #ended = false

  constructor(keys: HostKeys, wire: Wire, admit: (session: GuestSession, hello: Hello) => void) {
    this.#keys = keys
    this.#wire = wire
    this.#admit = admit
  }

  send(data: string | Uint8Array): void {
    if (this.#bytesOut(data.length)) this.#seal(typeof data === 'string' ? 'text' : 'binary', data)
    else this.end()
  }

  close(code: number, reason: string): void {
    this.#seal('close', JSON.stringify({ code, reason }))
    this.end()
  }

  listen(received: (data: Uint8Array) => void, closed: () => void): void {
    this.#listener = { received, closed }
  }

  receive(frame: Uint8Array): void {
    try {
      if (!this.#bytesIn(frame.length) || !this.#messagesIn()) return this.end()
      if (!this.#tunnel) {
        this.#tunnel = answerGuest(this.#keys, frame)
        return this.#wire.send(this.#tunnel.header)
      }
      const message = this.#tunnel.open(frame, this.#maxBytes)
      if (this.#listener) this.#missedPings = 0
      if (message) this.#handle(message, this.#tunnel)
    } catch (error) {
      // Sending it again would only fail again.
      if (error instanceof RangeError) this.close(closeCodes.malformed, error.message)
      else this.end()
    }
  }

  ping(): void {
    if (++this.#missedPings > (this.#listener ? 3 : 1)) this.end()
    else if (this.#listener) this.#seal('ping')
  }

  /** Ends it with no reason, so an honest guest connects again. */
  end(): void {
    if (this.#ended) return
    this.#ended = true
    this.#wire.hangUp()
    // This may run in the middle of a broadcast, or of joining.
    queueMicrotask(() => this.#listener?.closed())
  }

  #seal(kind: TunnelMessage['kind'], data?: string | Uint8Array) {
    if (!this.#ended) for (const frame of this.#tunnel?.seal(kind, data) ?? []) this.#wire.send(frame)
  }

  #handle({ kind, data }: TunnelMessage, tunnel: Tunnel) {
    if (this.#listener) return kind === 'ping' ? undefined : this.#listener.received(data)
    const said = v.parse(helloMessage, new TextDecoder().decode(data))
    if (said.challenge !== challengeOf(tunnel.header)) return this.end()
    if (said.version !== guestProtocolVersion)
      return this.close(
        closeCodes.version,
        'The host runs another release of Planroom than this page or app.',
      )
    this.#maxBytes = said.path === 'control' ? commandBytes : roomBytes
    // Each command may cost a write to the store.
    if (said.path === 'control') this.#messagesIn = budget(500, 20)
    this.#admit(this, said)
  }
}
