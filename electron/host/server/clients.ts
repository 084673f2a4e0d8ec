import * as v from 'valibot'
import { preferences } from '#shared/protocol/plans'
import type { Store } from '../store/database'
import type { Client } from './client'
import type { Owner } from './owner'

/** The clients that are connected. Each gets a `welcome` on connecting, and another when what that says has changed. */
export class Clients {
  readonly #connected = new Set<Client>()
  readonly #store: Pick<Store, 'notices'>
  readonly #owner: Pick<Owner, 'preferences'>

  constructor(store: Pick<Store, 'notices' | 'events'>, owner: Pick<Owner, 'preferences' | 'onChange'>) {
    this.#store = store
    this.#owner = owner
    const welcomeAll = () => this.#connected.forEach((client) => this.welcome(client))
    owner.onChange(welcomeAll)
    store.events.on('notice', welcomeAll)
  }

  /** Returns what to call when the client leaves. */
  add(client: Client): () => void {
    this.#connected.add(client)
    this.welcome(client)
    return () => void this.#connected.delete(client)
  }

  welcome(client: Client) {
    const you = client.access.person
    const own = { preferences: this.#owner.preferences, notices: this.#store.notices }
    const guests = { preferences: v.parse(preferences, {}), notices: [] }
    client.emit('welcome', { you, ...(you.role === 'owner' ? own : guests) })
  }
}
