import { setTimeout as sleep } from 'node:timers/promises'
import { formatInvite } from '#shared/protocol/invite-link'
import { closeCodes, type CommandArguments } from '#shared/protocol/messages'
import { Refusal } from '#shared/protocol/refusal'
import type { Invite } from '#shared/protocol/share'
import { createHostKeys, tunnelReady, type Hello, type HostKeys } from '#shared/protocol/tunnel'
import { dialRelay, type RelayAccount } from '../../relay/dial'
import { mailboxOf } from '../../relay/frames'
import { isSameSecret, newSecret } from '../../relay/secrets'
import { namedFiles } from '../code/named-files'
import type { OpenPlans } from '../plans/open-plans'
import { dropRevokedApprovals } from '../review/revoked'
import type { Accept } from '../server/accept'
import type { Activity } from '../server/activity'
import type { Owner } from '../server/owner'
import type { Store } from '../store/database'
import { planById } from '../store/plans'
import { records, type Records } from '../store/records'
import { deleteStoredDoc } from '../store/stored-doc'
import { beginningOf, eraseDeletedText } from './beginning'
import { RelayLines, local } from './relay-lines'
import type { GuestSession } from './guest-session'
import { guestBook, identify } from './guests'
import { expiredInvites, freeLabel, guestRoomOf, labelOf, storedInvites, type StoredInvite } from './invites'

/** How long a list of invites waits for a relay's first answer. */
const patienceMs = 3000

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

export interface SharingServices {
  store: Store
  owner: Pick<Owner, 'person'>
  plans: Pick<OpenPlans, 'open' | 'ifOpen'>
  /** The host's own, which an invite may hold until it ends. */
  activity: Pick<Activity, 'hold'>
  accept: Accept
}

/** The invites that have not ended, and their lines. With no invite, nothing listens and nothing is dialled. */
export class Sharing {
  readonly #services: SharingServices
  readonly #keys: HostKeys
  readonly #accounts: Records<'relay'>
  readonly #live = new Map<string, { invite: StoredInvite; release?: () => void }>()
  readonly #lines: RelayLines
  /** Resolves once each stored invite's relay has been tried, or after `patienceMs`. */
  readonly #reopened: Promise<unknown>
  /** Invites are made one at a time, so that none closes the line that another is waiting for. */
  #creating: Promise<unknown> = Promise.resolve()
  #expiry?: NodeJS.Timeout

  static async start(services: SharingServices): Promise<Sharing> {
    await tunnelReady
    return new Sharing(services)
  }

  private constructor(services: SharingServices) {
    const { store } = services
    this.#services = services
    this.#accounts = records(store, 'relay')
    const keys = records(store, 'share-keys')
    this.#keys = keys.get('host') ?? createHostKeys()
    keys.set('host', this.#keys)
    this.#lines = new RelayLines(
      store,
      this.#keys,
      (origin) => this.#account(origin),
      (session, hello) => this.#admit(session, hello),
    )
    for (const invite of storedInvites(store).all()) this.#activate(invite)
    this.#expire()
    this.#reopened = Promise.race([
      Promise.allSettled(this.#invites.map((invite) => this.#lines.open(invite))),
      sleep(patienceMs, undefined, { ref: false }),
    ])
  }

  close(): void {
    clearTimeout(this.#expiry)
    this.#lines.closeAllBut([])
  }

  async list(): Promise<{ invites: Invite[]; relays: string[] }> {
    await this.#reopened
    const relays = this.#accounts
      .all()
      .map(({ origin }) => origin)
      .filter((origin) => origin !== local)
    return {
      invites: this.#invites.map((invite) => this.#shown(invite)),
      relays: relays.reverse(),
    }
  }

  create(id: string, input: CommandArguments<'invite.create'>): Promise<Invite> {
    const created = this.#creating.then(() => this.#create(id, input))
    this.#creating = created.catch(() => {}).then(() => this.#closeUnusedLines())
    return created
  }

  revoke(id: string): void {
    this.#end(id, 'revoked')
  }

  get #invites() {
    return [...this.#live.values()].map(({ invite }) => invite)
  }

  async #create(
    id: string,
    { relay, hours, history, code, label, ...rest }: CommandArguments<'invite.create'>,
  ) {
    const repeated = this.#live.get(id)
    if (repeated) return this.#shown(repeated.invite)
    const roots = new Set(rest.plans.map((plan) => planById(this.#services.store, plan)?.root))
    const [root] = roots
    if (roots.size !== 1 || !root) throw new Refusal('An invite shares plans of one project.')
    const files = code ? await this.#namedFiles(root, rest.plans) : undefined

    const known = this.#account(relay ? originOf(relay.url) : local)
    const account = { ...known, token: relay?.token || known.token }
    if (relay && !account.token) throw new Refusal(`The relay at ${account.origin} needs its token.`)
    if (account.token !== known.token) await this.#tryToken(account)
    this.#accounts.set(account.origin, account)
    const origin = await (relay ? this.#lines.open({ relay: account.origin }) : this.#lines.openLocal())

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
      files,
      label: freeLabel(this.#invites, label),
      expires: Date.now() + hours * 3_600_000,
      relay: relay && origin,
      beginnings: history
        ? undefined
        : Object.fromEntries(rest.plans.map((plan) => [plan, this.#begin(plan)])),
    }
    storedInvites(this.#services.store).set(id, invite)
    this.#tellPlans(invite)
    this.#activate(invite)
    this.#expire()
    return this.#shown(invite)
  }

  async #namedFiles(root: string, ids: string[]) {
    const reports = ids.map(async (id) => {
      const plan = this.#services.plans.open(id)
      plan.file.sync()
      return (await plan.check(plan.text, { code: true })).code
    })
    return namedFiles(root, await Promise.all(reports))
  }

  #begin(id: string) {
    const plan = this.#services.plans.open(id)
    // A deletion in another editor may not have been heard of yet.
    plan.file.sync()
    const { doc, review } = plan
    eraseDeletedText(doc)
    return beginningOf(this.#services.store, { id, doc, review })
  }

  #tellPlans({ plans }: StoredInvite) {
    for (const plan of plans.flatMap((id) => this.#services.plans.ifOpen(id) ?? [])) {
      plan.guests.followInvites()
      dropRevokedApprovals(this.#services.store, plan)
    }
  }

  /** Dials with a throwaway mailbox, so that a wrong token neither replaces a right one nor disturbs a guest. */
  async #tryToken(account: RelayAccount) {
    const ignore = () => {}
    const line = await dialRelay({ ...account, claim: newSecret() }, ignore, ignore)
    line.close()
  }

  #shown(invite: StoredInvite): Invite {
    const { id, link, role, plans, expires, relay, beginnings, files } = invite
    const guests = guestBook(this.#services.store)
      .all()
      .filter((guest) => guest.invite === id)
      .map(({ name }) => name)
    const rows = plans.flatMap((plan) => planById(this.#services.store, plan) ?? [])
    const problem = this.#lines.problemOf(invite)
    return {
      id,
      link,
      role,
      label: labelOf(invite),
      guests,
      history: !beginnings,
      files,
      plans,
      paths: rows.map(({ path }) => path),
      parked: rows.some(({ parkedAt }) => parkedAt !== null),
      expires,
      relay,
      problem,
    }
  }

  #account(origin: string): RelayAccount {
    return this.#accounts.get(origin) ?? { origin, token: '', claim: newSecret() }
  }

  #admit(session: GuestSession, hello: Hello) {
    // Timers stand still while the machine sleeps.
    this.#expire()
    const invite = this.#invites.find(({ secret }) => isSameSecret(secret, hello.secret))
    if (!invite)
      return session.close(closeCodes.denied, 'This invite has expired or was revoked. Ask for a new link.')
    try {
      const person = identify(this.#services.store, this.#services.owner.person, invite, hello)
      session.invite = invite.id
      this.#services.accept(session, hello.path, {
        person,
        plans: () => invite.plans,
        expires: invite.expires,
        beginnings: invite.beginnings,
        files: invite.files,
      })
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      session.close(closeCodes.denied, error.message)
    }
  }

  #activate(invite: StoredInvite) {
    this.#live.set(invite.id, {
      invite,
      release: invite.keepHost ? this.#services.activity.hold() : undefined,
    })
  }

  /** Ends what has expired, and comes back for the next, within a minute in case the clock jumps. */
  #expire() {
    clearTimeout(this.#expiry)
    let wait = 60_000
    for (const { invite } of this.#live.values())
      if (invite.expires > Date.now()) wait = Math.min(wait, invite.expires - Date.now())
      else this.#services.store.attempt(() => this.#end(invite.id, 'expired'))
    if (this.#live.size > 0) this.#expiry = setTimeout(() => this.#expire(), wait)
  }

  #end(id: string, ending: keyof typeof endings) {
    const { store } = this.#services
    const live = this.#live.get(id)
    if (!live) return
    live.release?.()
    this.#live.delete(id)
    for (const session of this.#lines.sessions)
      if (session.invite === id) session.close(closeCodes.denied, endings[ending])
    this.#creating = this.#creating.then(() => this.#closeUnusedLines())
    if (ending === 'expired') expiredInvites(store).set(id, true)
    storedInvites(store).delete(id)
    this.#tellPlans(live.invite)
    for (const plan of live.invite.plans) deleteStoredDoc(store, plan, guestRoomOf(id))
    const book = guestBook(this.#services.store)
    for (const guest of book.all()) if (guest.invite === id) book.delete(guest.id)
  }

  #closeUnusedLines() {
    this.#lines.closeAllBut(this.#invites)
  }
}
