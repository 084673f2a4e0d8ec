import { formatInvite } from '#shared/protocol/invite-link'
import { closeCodes, type CommandArguments } from '#shared/protocol/messages'
import { Refusal } from '#shared/protocol/refusal'
import type { Invite } from '#shared/protocol/share'
import { createHostKeys, tunnelReady, type Hello, type HostKeys } from '#shared/protocol/tunnel'
import { dialRelay, type RelayAccount } from '../../relay/dial'
import { mailboxOf } from '../../relay/frames'
import { isSameSecret, newSecret } from '../../relay/secrets'
import type { Host } from '../host'
import { accept } from '../sockets/accept'
import { planById } from '../store/plans'
import { records } from '../store/records'
import { Gate, type Dial } from './gate'
import type { GuestSession } from './guest-session'
import { guestBook, identify } from './guests'
import { expiredInvites, storedInvites, type StoredInvite } from './invites'
import { localRelay } from './local-relay'

/** Stands for the relay inside the host, wherever a relay's origin is expected. */
const local = 'local'

const endings = {
  expired: 'This invite has expired. Ask for a new link.',
  revoked: 'This invite was revoked. Ask for a new link.',
}

function originOf(url: string) {
  const address = url.trim().replace(/^ws/, 'http')
  const origin = URL.canParse(address) ? new URL(address).origin : ''
  if (!origin.startsWith('http'))
    throw new Refusal(`"${url}" is no relay address. Give one like https://relay.example.com.`)
  return origin
}

/** The live invites, and a gate for each relay that they use. With no invite, nothing listens and nothing is dialled. */
export class Sharing {
  readonly #host: Host
  readonly #keys: HostKeys
  readonly #accounts: ReturnType<typeof records<RelayAccount>>
  readonly #live = new Map<string, { invite: StoredInvite; release?: () => void }>()
  readonly #gates = new Map<string, Gate>()
  /** Invites are made one at a time, so that none closes the gate that another is waiting for. */
  #creating: Promise<unknown> = Promise.resolve()
  #expiry?: NodeJS.Timeout

  static async start(host: Host): Promise<Sharing> {
    await tunnelReady
    return new Sharing(host)
  }

  private constructor(host: Host) {
    this.#host = host
    this.#accounts = records<RelayAccount>(host.store, 'relay')
    const keys = records<HostKeys>(host.store, 'share-keys')
    this.#keys = keys.get('host') ?? createHostKeys()
    keys.set('host', this.#keys)
    for (const invite of storedInvites(host.store).all()) this.#activate(invite)
    this.#expire()
    for (const { invite } of this.#live.values())
      this.#gate(this.#account(invite.relay ?? local))
        .connect()
        .catch(() => {})
    host.events.on('closing', () => {
      clearTimeout(this.#expiry)
      for (const gate of this.#gates.values()) gate.close()
    })
  }

  list(): { invites: Invite[]; relays: string[] } {
    const relays = this.#accounts
      .all()
      .map(({ origin }) => origin)
      .filter((origin) => origin !== local)
    return {
      invites: [...this.#live.values()].map(({ invite }) => this.#shown(invite)),
      relays: relays.reverse(),
    }
  }

  create(id: string, input: CommandArguments<'invite.create'>): Promise<Invite> {
    const created = this.#creating.then(() => this.#create(id, input))
    this.#creating = created.catch(() => {}).then(() => this.#closeUnusedGates())
    return created
  }

  revoke(id: string): void {
    this.#end(id, 'revoked')
    for (const plan of this.#host.plans.values()) plan.dropRevokedApprovals()
  }

  async #create(id: string, { relay, hours, ...rest }: CommandArguments<'invite.create'>) {
    const repeated = this.#live.get(id)
    if (repeated) return this.#shown(repeated.invite)
    const roots = new Set(rest.plans.map((plan) => planById(this.#host.store, plan)?.root))
    if (roots.size !== 1 || roots.has(undefined)) throw new Refusal('An invite shares plans of one project.')

    const known = this.#account(relay ? originOf(relay.url) : local)
    const account = { ...known, token: relay?.token || known.token }
    if (relay && !account.token) throw new Refusal(`The relay at ${account.origin} needs its token.`)
    if (account.token !== known.token) await this.#tryToken(account)
    this.#accounts.set(account.origin, account)
    const origin = await this.#gate(account).connect()

    const secret = newSecret()
    const link = formatInvite({
      origin,
      mailbox: mailboxOf(account.claim),
      hostKey: this.#keys.publicKey,
      secret,
    })
    const invite = {
      ...rest,
      id,
      secret,
      link,
      expires: Date.now() + hours * 3_600_000,
      relay: relay && origin,
    }
    storedInvites(this.#host.store).set(id, invite)
    this.#activate(invite)
    this.#expire()
    return this.#shown(invite)
  }

  /** On a mailbox of its own, so that a wrong token neither replaces a right one nor disturbs a guest. */
  async #tryToken(account: RelayAccount) {
    const ignore = () => {}
    const line = await dialRelay({ ...account, claim: newSecret() }, ignore, ignore)
    line.close()
  }

  #shown({ id, link, role, plans, expires, relay }: StoredInvite): Invite {
    return { id, link, role, plans, expires, relay, problem: this.#gates.get(relay ?? local)?.problem }
  }

  #account(origin: string): RelayAccount {
    return this.#accounts.get(origin) ?? { origin, token: '', claim: newSecret() }
  }

  #gate({ origin, claim }: RelayAccount) {
    const dial: Dial =
      origin === local
        ? localRelay(this.#host.store, mailboxOf(claim))
        : async (deliver, lost) => ({ origin, line: await dialRelay(this.#account(origin), deliver, lost) })
    const gate =
      this.#gates.get(origin) ?? new Gate(dial, this.#keys, (session, hello) => this.#admit(session, hello))
    this.#gates.set(origin, gate)
    return gate
  }

  #admit(session: GuestSession, hello: Hello) {
    // Timers stand still while the machine sleeps.
    this.#expire()
    const invite = [...this.#live.values()].find((live) =>
      isSameSecret(live.invite.secret, hello.secret),
    )?.invite
    if (!invite)
      return session.close(closeCodes.denied, 'This invite has expired or was revoked. Ask for a new link.')
    try {
      const person = identify(this.#host, invite, hello)
      session.invite = invite.id
      accept(this.#host, session, hello.path, { person, plans: () => invite.plans, expires: invite.expires })
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      session.close(closeCodes.denied, error.message)
    }
  }

  #activate(invite: StoredInvite) {
    this.#live.set(invite.id, { invite, release: invite.keepHost ? this.#host.activity.hold() : undefined })
  }

  /** Ends what has expired, and comes back for the next, within a minute in case the clock jumps. */
  #expire() {
    clearTimeout(this.#expiry)
    let wait = 60_000
    for (const { invite } of this.#live.values())
      if (invite.expires > Date.now()) wait = Math.min(wait, invite.expires - Date.now())
      else this.#host.store.attempt(() => this.#end(invite.id, 'expired'))
    if (this.#live.size > 0) this.#expiry = setTimeout(() => this.#expire(), wait)
  }

  #end(id: string, ending: keyof typeof endings) {
    const { store } = this.#host
    this.#live.get(id)?.release?.()
    this.#live.delete(id)
    for (const gate of this.#gates.values())
      for (const session of gate.sessions.values())
        if (session.invite === id) session.close(closeCodes.denied, endings[ending])
    this.#creating = this.#creating.then(() => this.#closeUnusedGates())
    if (ending === 'expired') expiredInvites(store).set(id, true)
    storedInvites(store).delete(id)
    const book = guestBook(this.#host)
    for (const guest of book.all()) if (guest.invite === id) book.delete(guest.id)
  }

  #closeUnusedGates() {
    const used = new Set([...this.#live.values()].map(({ invite }) => invite.relay ?? local))
    for (const [origin, gate] of this.#gates)
      if (!used.has(origin) && this.#gates.delete(origin)) gate.close()
  }
}
