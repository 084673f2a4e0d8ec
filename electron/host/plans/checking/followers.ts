import type { Checked } from '#shared/protocol/plans'
import { remembered } from '../../../project/files/remembered'
import type { Access, Client } from '../../server/client'

const isOwner = ({ access }: Client) => access.person.role === 'owner'

/** The clients that follow one plan, each with the findings that it was last sent. */
export class Followers {
  readonly #plan: string
  readonly #sent = new Map<Client, string>()

  constructor(plan: string) {
    this.#plan = plan
  }

  get all(): Client[] {
    return [...this.#sent.keys()]
  }

  get hasGuests(): boolean {
    return !this.all.every(isOwner)
  }

  /** The invites that share code, with their files. */
  get sharedCode(): [id: string, files: readonly string[]][] {
    const shared = new Map<string, readonly string[]>()
    for (const {
      access: { person, files },
    } of this.all)
      if (person.invite && files) shared.set(person.invite, files)
    return [...shared]
  }

  add(client: Client): () => void {
    this.#sent.set(client, '')
    return () => void this.#sent.delete(client)
  }

  /** Findings are held by anchors, so most edits leave them as they were, and then nobody needs them again. */
  send(checkedFor: (access: Access) => Checked | undefined): void {
    const byInvite = new Map<string | undefined, { checked?: Checked; json: string }>()
    for (const [client, sent] of this.#sent) {
      const { checked, json } = remembered(
        byInvite,
        isOwner(client) ? undefined : (client.access.person.invite ?? ''),
        () => {
          const latest = checkedFor(client.access)
          return { checked: latest, json: JSON.stringify(latest) }
        },
      )
      if (!checked || json === sent) continue
      this.#sent.set(client, json)
      client.emit('checked', { plan: this.#plan, ...checked })
    }
  }
}
