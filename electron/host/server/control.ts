import * as v from 'valibot'
import { closeCodes, type HostMessage } from '#shared/protocol/messages'
import { messageOf, Refusal } from '#shared/protocol/refusal'
import type { Store } from '../store/database'
import type { Activity } from './activity'
import type { Access, Client } from './client'
import type { Channel } from './channel'
import type { Clients } from './clients'
import type { CommandContext } from './handlers'

const commandMessage = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ id: v.pipe(v.string(), v.maxLength(200)), name: v.string(), input: v.unknown() }),
)

export type Dispatch = (name: string, input: unknown, context: CommandContext) => Promise<unknown>

export interface ControlServices {
  store: Pick<Store, 'open'>
  clients: Pick<Clients, 'add'>
  /** The host's own, which each connected client holds. */
  activity: Pick<Activity, 'hold'>
  dispatch: Dispatch
}

/** Answers one client's commands, and sends it the events of what it follows. */
export function serveControl(
  { store, clients, activity, dispatch }: ControlServices,
  channel: Channel,
  access: Access,
): void {
  const send = (message: HostMessage) => channel.send(JSON.stringify(message))
  const following = new Map<string, () => void>()
  let connected = true
  const client: Client = {
    access,
    emit: (event, data) => send({ event, data }),
    follow(key, start) {
      if (connected && !following.has(key)) following.set(key, start())
    },
    unfollow(key) {
      following.get(key)?.()
      following.delete(key)
    },
  }

  function explain(error: unknown) {
    // Other errors may name the owner's files.
    const shareable = error instanceof Refusal || access.person.role === 'owner'
    return shareable ? messageOf(error) : 'The host could not do that. Its owner can see why.'
  }

  function receive(data: Uint8Array) {
    const message = v.safeParse(commandMessage, new TextDecoder().decode(data))
    if (!message.success) return channel.close(closeCodes.malformed, 'That was not a command.')
    const { id, name, input } = message.output
    dispatch(name, input, { client, person: access.person, id }).then(
      (result) => send({ id, result }),
      // A host that is stopping says nothing, so that the client asks the next one.
      (error: unknown) => store.open && send({ id, error: explain(error) }),
    )
  }

  const leave = clients.add(client)
  client.follow('host', () => activity.hold())
  channel.listen(receive, () => {
    connected = false
    leave()
    for (const key of following.keys()) client.unfollow(key)
  })
}
