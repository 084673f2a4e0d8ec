import type { Checked } from '#shared/protocol/plans'
import type { Client } from '../../server/client'

const isOwner = ({ access }: Client) => access.person.role === 'owner'

const withJson = (checked?: Checked) => checked && { checked, json: JSON.stringify(checked) }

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

  add(client: Client): () => void {
    this.#sent.set(client, '')
    return () => void this.#sent.delete(client)
  }

  /** Findings are held by anchors, so most edits leave them as they were, and then nobody needs them again. */
  send({ owner, guests }: { owner: Checked; guests?: Checked }, isWaived: (key: string) => boolean): void {
    // A guest cannot tell which findings are waived: their copy of a waiver has another key.
    const unwaived = guests && { ...guests, findings: guests.findings.filter(({ key }) => !isWaived(key)) }
    const [forOwner, forGuests] = [withJson(owner), withJson(unwaived)]
    for (const [client, sent] of this.#sent) {
      const latest = isOwner(client) ? forOwner : forGuests
      if (!latest || latest.json === sent) continue
      this.#sent.set(client, latest.json)
      client.emit('checked', { plan: this.#plan, ...latest.checked })
    }
  }
}
