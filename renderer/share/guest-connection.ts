import { nanoid } from 'nanoid'
import { Connection, type Route } from '#shared/client/connection'
import type { InviteLink } from '#shared/protocol/invite-link'
import type {
  CommandInput,
  CommandMessage,
  CommandName,
  CommandResult,
  Events,
} from '#shared/protocol/messages'
import type { OpenedPlan } from '#shared/protocol/plans'
import { kept, named } from './invite'

/** The owner's window never loads the encryption or the browser's database. */
function routeTo(invite: InviteLink): Route {
  const library = import('#shared/client/guest-route')
  let route: Route
  return {
    async prepare() {
      route ??= (await library).guestRoute(invite, await named(), (url) => new WebSocket(url))
      await route.prepare?.()
    },
    open: (path) => route.open(path),
    async keep(room, doc) {
      const { IndexeddbPersistence } = await import('y-indexeddb')
      await new IndexeddbPersistence(`${invite.secret}/${room}`, doc).whenSynced
    },
  }
}

const unsent = kept<CommandMessage[]>('unsent')
const lastAnswer = <Result>(name: CommandName, plan = '') => kept<Result>(`${name}/${plan}`)

export const unsentCommands = () => unsent.get() ?? []
export const lastWelcome = kept<Events['welcome']>('welcome')

/** A guest's connection. What they write outlives a reload, and what they have opened opens without the host. */
export class GuestConnection extends Connection {
  constructor(invite: InviteLink) {
    super(routeTo(invite))
    this.on('welcome', lastWelcome.set)
    for (const { id, name, input } of unsentCommands())
      this.#deliver(name, input as never, id).catch(() => {})
  }

  override async send<Name extends CommandName>(
    name: Name,
    input: CommandInput<Name>,
    id = nanoid(),
  ): Promise<CommandResult<Name>> {
    if (name === 'draft.save') return this.#saveDraft(input as CommandInput<'draft.save'>) as never
    if (/^(thread|stance)\./.test(name)) return this.#deliver(name, input, id)
    if (name !== 'project.shared' && name !== 'plan.open') return super.send(name, input, id)
    const answer = lastAnswer<CommandResult<Name>>(name, (input as { plan?: string }).plan)
    const last = this.state.kind === 'offline' && answer.get()
    if (last) return last
    const result = await super.send(name, input, id)
    answer.set(result)
    return result
  }

  /** Waits for the host only while it is there, so that a later draft can take this one's place. */
  async #saveDraft(draft: CommandInput<'draft.save'>) {
    const answer = lastAnswer<OpenedPlan>('plan.open', draft.plan)
    const opened = answer.get()
    const drafts = Object.entries({ ...opened?.drafts, [draft.field]: draft.text }).filter(([, text]) => text)
    if (opened) answer.set({ ...opened, drafts: Object.fromEntries(drafts) })
    const sent = this.#deliver('draft.save', draft, `${draft.plan}/${draft.field}`)
    let stop = () => {}
    const away = new Promise((resolve) =>
      this.state.kind === 'online' ? (stop = this.on('state', resolve)) : resolve(null),
    )
    await Promise.race([sent, away]).finally(stop)
  }

  async #deliver<Name extends CommandName>(name: Name, input: CommandInput<Name>, id: string) {
    const others = () => unsentCommands().filter((command) => command.id !== id)
    unsent.set([...others(), { id, name, input }])
    // A closed connection fails every command, though the host has heard none of them.
    return super.send(name, input, id).finally(() => this.state.kind === 'closed' || unsent.set(others()))
  }
}
