import { existsSync } from 'node:fs'
import { messageOf } from '#shared/protocol/refusal'
import { gsdGatePath } from '../../agents/gsd/home'
import type { Host } from '../host'

/** GSD does not wait for a verdict. For a user who has installed its gate, each one goes into the phase's REVIEWS.md. */
export function feedGsd(host: Host): void {
  const due = new Set<string>()
  async function write(phase: string, path: string) {
    // By the time this has loaded, a verdict on a whole phase has closed all of its rounds.
    const { gsdFeedback } = await import('./feedback').finally(() => due.delete(phase))
    if (host.store.open) gsdFeedback(host, path, 'refresh')
  }
  host.events.on('round', (plan) => {
    const { phase } = plan.project.entry(plan.id)
    if (!phase || due.has(phase) || !existsSync(gsdGatePath())) return
    due.add(phase)
    write(phase, plan.file.path).catch((error: unknown) => {
      host.store.notices.push(
        `The verdict stands, but it is not in the phase's REVIEWS.md. ${messageOf(error)}`,
      )
      for (const client of host.clients) host.welcome(client)
    })
  })
}
