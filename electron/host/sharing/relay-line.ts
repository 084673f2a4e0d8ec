import { messageOf } from '#shared/protocol/refusal'
import { pingMs } from '#shared/protocol/relay-limits'
import type { Hello, HostKeys } from '#shared/protocol/tunnel'
import type { HostLine } from '../../relay/exchange'
import { decodeFrame, encodeFrame } from '../../relay/frames'
import { GuestSession } from './guest-session'

const maxSessions = 600

/** Reaches a relay. `origin` is where guests find it. */
export type Dial = (
  deliver: (frame: Buffer) => void,
  lost: () => void,
) => Promise<{ line: HostLine; origin: string }>

/** The host's line to one relay, kept up for as long as it has invites there, and the guests who come by it. */
export class RelayLine {
  readonly sessions = new Map<string, GuestSession>()
  /** Why the relay is out of reach. */
  problem?: string = 'The relay has not answered yet.'
  readonly #dial: Dial
  readonly #keys: HostKeys
  readonly #admit: (session: GuestSession, hello: Hello) => void
  readonly #pings = setInterval(() => this.sessions.forEach((session) => session.ping()), pingMs)
  #line?: HostLine
  #connecting?: Promise<string>
  /** What is sent in the moment between a relay's first frame and the dial's return. */
  #early: Buffer[] = []
  #retry?: NodeJS.Timeout
  #failures = 0
  #closed = false

  constructor(dial: Dial, keys: HostKeys, admit: (session: GuestSession, hello: Hello) => void) {
    this.#dial = dial
    this.#keys = keys
    this.#admit = admit
  }

  /** Gives the origin for links once guests can come. If it fails, the line keeps trying until it is closed. */
  connect(): Promise<string> {
    clearTimeout(this.#retry)
    return (this.#connecting ??= this.#dial(
      (frame) => this.#receive(frame),
      () => this.#lost('The connection to the relay was lost.'),
    ).then(
      ({ line, origin }) => {
        this.#line = line
        this.#failures = 0
        this.problem = undefined
        for (const frame of this.#early.splice(0)) line.send(frame)
        if (this.#closed) line.close()
        return origin
      },
      (error: unknown) => {
        this.#lost(messageOf(error))
        throw error
      },
    ))
  }

  close(): void {
    this.#closed = true
    clearInterval(this.#pings)
    clearTimeout(this.#retry)
    for (const session of this.sessions.values()) session.end()
    this.#line?.close()
  }

  #lost(problem: string) {
    this.problem = problem
    this.#line = this.#connecting = undefined
    for (const session of this.sessions.values()) session.end()
    this.#early = []
    if (this.#closed) return
    this.#retry = setTimeout(
      () => void this.connect().catch(() => {}),
      Math.min(100 * 2 ** this.#failures++, 5000),
    )
  }

  #send(frame: Buffer) {
    if (this.#line) this.#line.send(frame)
    else this.#early.push(frame)
  }

  #receive(bytes: Buffer) {
    const frame = decodeFrame(bytes)
    if (!frame || this.#closed) return
    const { kind, guest, data } = frame
    const session = this.sessions.get(guest)
    const hangUp = () => {
      this.sessions.delete(guest)
      this.#send(encodeFrame('close', guest))
    }
    if (session) return kind === 'data' ? session.receive(data) : session.end()
    if (kind === 'open' && this.sessions.size < maxSessions) {
      const send = (sealed: Uint8Array) => this.#send(encodeFrame('data', guest, sealed))
      this.sessions.set(guest, new GuestSession(this.#keys, { send, hangUp }, this.#admit))
    } else if (kind !== 'close') hangUp()
  }
}
