import type { Hello, HostKeys } from '#shared/protocol/tunnel'
import { dialRelay, type RelayAccount } from '../../relay/dial'
import { mailboxOf } from '../../relay/frames'
import type { Store } from '../store/database'
import { records } from '../store/records'
import { Gate, type Dial } from './gate'
import type { GuestSession } from './guest-session'
import { localOrigin, localRelay } from './local-relay'

/** Stands for the relay inside the host, wherever a relay's origin is expected. */
export const local = 'local'

/** How guests come: by a relay's origin, or else by a link to this machine. */
type Way = { relay?: string; link?: string }

const keyOf = ({ link = '', relay }: Way) => relay ?? `${local} ${new URL(link).origin}`

/** A gate for each origin that links lead to. A local link keeps its port, and works again once that port is free. */
export class Gates {
  readonly #store: Store
  readonly #keys: HostKeys
  readonly #accountOf: (origin: string) => RelayAccount
  readonly #admit: (session: GuestSession, hello: Hello) => void
  readonly #gates = new Map<string, Gate>()

  constructor(
    store: Store,
    keys: HostKeys,
    accountOf: (origin: string) => RelayAccount,
    admit: (session: GuestSession, hello: Hello) => void,
  ) {
    this.#store = store
    this.#keys = keys
    this.#accountOf = accountOf
    this.#admit = admit
  }

  get sessions(): GuestSession[] {
    return [...this.#gates.values()].flatMap(({ sessions }) => [...sessions.values()])
  }

  problemOf(way: Way): string | undefined {
    return this.#gates.get(keyOf(way))?.problem
  }

  /** Gives the origin once guests can come. If it fails, the gate keeps trying until it is closed. */
  open(way: Way): Promise<string> {
    const { link = '', relay } = way
    const dial: Dial = relay
      ? async (deliver, lost) => ({
          origin: relay,
          line: await dialRelay(this.#accountOf(relay), deliver, lost),
        })
      : this.#localRelay(new URL(link).origin)
    const gate = this.#gates.get(keyOf(way)) ?? new Gate(dial, this.#keys, this.#admit)
    this.#gates.set(keyOf(way), gate)
    return gate.connect()
  }

  /** The origin for a new link on the local network: on the last port if that can be had, and otherwise on a new one. */
  async openLocal(): Promise<string> {
    const ports = records<number>(this.#store, 'share-port')
    const last = ports.get(local)
    const reopened = last && (await this.open({ link: localOrigin(last) }).catch(() => undefined))
    if (reopened) return reopened
    const gate = new Gate(this.#localRelay(), this.#keys, this.#admit)
    const origin = await gate.connect().catch((error: unknown) => {
      gate.close()
      throw error
    })
    const key = keyOf({ link: origin })
    this.#gates.get(key)?.close()
    this.#gates.set(key, gate)
    this.#store.attempt(() => ports.set(local, Number(new URL(origin).port)))
    return origin
  }

  closeAllBut(used: Way[]): void {
    const keys = new Set(used.map(keyOf))
    for (const [key, gate] of this.#gates) if (!keys.has(key) && this.#gates.delete(key)) gate.close()
  }

  #localRelay(origin?: string) {
    return localRelay(mailboxOf(this.#accountOf(local).claim), origin)
  }
}
