import { nanoid } from 'nanoid'
import { Connection, type Route, type SentCommand } from '#shared/client/connection'
import { isReviewCommand } from '#shared/client/pending'
import type { InviteLink } from '#shared/protocol/invite-link'
import {
  closeCodes,
  type CommandInput,
  type CommandMessage,
  type CommandName,
  type CommandResult,
} from '#shared/protocol/messages'
import {
  lastInHistory,
  lastOpened,
  lastProject,
  lastRefusal,
  lastStance,
  lastWelcome,
  outbox,
  typingIn,
  upgradeKeptPlans,
  withDrafts,
} from './guest-storage'
import { named } from './invite'

/** Why the invite has ended, if this browser knows. A host with no invite left leaves the relay, so it cannot be asked. */
function knownEnd() {
  const expires = lastProject.get()?.expires ?? Infinity
  return (
    lastRefusal.get() ?? (expires <= Date.now() ? 'This invite has expired. Ask for a new link.' : undefined)
  )
}

/** The imports are lazy so that the owner's window never loads the encryption or the browser's database. */
function routeTo(invite: InviteLink): Route {
  const [library, database] = [import('#shared/client/guest-route'), import('y-indexeddb')]
  let route: Route
  return {
    async prepare() {
      route ??= (await library).guestRoute(invite, await named(), (url) => new WebSocket(url))
      await route.prepare?.()
    },
    open: (path) => route.open(path),
    async keep(room, doc) {
      await new (await database).IndexeddbPersistence(`${invite.secret}/${room}`, doc).whenSynced
    },
    typingIn,
    knownEnd,
  }
}

interface LastAnswer<Result> {
  get(): Result | undefined | Promise<Result | undefined>
  set(result: Result): void
}

/** A guest's connection. What they write outlives a reload, and what they have opened opens without the host. */
export class GuestConnection extends Connection {
  /** What an earlier load of the page left unsent. */
  readonly resent: SentCommand[]

  constructor(invite: InviteLink) {
    super(routeTo(invite))
    upgradeKeptPlans()
    this.on('welcome', (welcome) => {
      lastWelcome.set(welcome)
      lastRefusal.set(null)
      this.#withdrawOvertakenStances()
    })
    this.on('state', (state) => {
      if (state.kind === 'closed' && state.code === closeCodes.denied) lastRefusal.set(state.reason)
    })
    this.resent = outbox.all().map((message) => ({ message, answer: this.#deliver(message) }))
  }

  override async send<Name extends CommandName>(
    name: Name,
    input: CommandInput<Name>,
    id = nanoid(),
  ): Promise<CommandResult<Name>> {
    const message = { id, name, input }
    if (name === 'stance.set') lastStance((input as CommandInput<'stance.set'>).plan).set(id)
    if (name === 'draft.save' || isReviewCommand(message)) return this.#deliver(message) as never
    const answer = super.send(name, input, id)
    if (name === 'project.shared') return this.#orLast(answer as never, lastProject) as never
    if (name === 'history.list' || name === 'history.text')
      return this.#orLast(answer, lastInHistory(JSON.stringify([name, input]))) as never
    if (name !== 'plan.open') return answer
    const { plan } = input as CommandInput<'plan.open'>
    return withDrafts(await this.#orLast(answer as never, lastOpened(plan)), outbox.all()) as never
  }

  /** Tabs reconnect in any order, so a stance that waited in this one could replace a later one from another. */
  #withdrawOvertakenStances() {
    const stances = this.unanswered.flatMap(({ message }) => (message.name === 'stance.set' ? message : []))
    for (const { id, input } of stances) {
      const latest = lastStance((input as CommandInput<'stance.set'>).plan).get() ?? id
      if (!stances.some((stance) => stance.id === latest)) this.withdraw(id)
    }
  }

  /** The host's answer or, as soon as the host is away, the one that it gave last time. */
  #orLast<Result>(answer: Promise<Result>, last: LastAnswer<Result>) {
    let stop = () => {}
    return new Promise<Result>((resolve, reject) => {
      const useLast = async () => {
        const result = this.state.kind === 'offline' ? await last.get() : undefined
        if (result !== undefined) resolve(result)
      }
      stop = this.on('state', () => void useLast())
      void useLast()
      answer.then((result) => (last.set(result), resolve(result))).catch(reject)
    }).finally(() => stop())
  }

  /** Keeps a command in the outbox until the host has answered it. */
  async #deliver(message: CommandMessage) {
    const { id, name, input } = message
    outbox.put(message)
    try {
      const result = await super.send(name, input as never, id)
      const last = lastOpened((input as { plan: string }).plan)
      const opened = name === 'draft.save' && last.get()
      if (opened) last.set(withDrafts(opened, [message]))
      return result
    } catch (error) {
      // A closed connection fails every command, but that is no answer. The work stays unsent, and is listed so.
      if (this.state.kind === 'closed') await new Promise(() => {})
      throw error
    } finally {
      outbox.remove(id)
    }
  }
}
