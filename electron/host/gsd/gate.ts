import { existsSync } from 'node:fs'
import { messageOf } from '#shared/protocol/refusal'
import { gsdGatePath } from '../../agents/gsd/home'
import type { OpenPlans } from '../plans/open-plans'
import type { Store } from '../store/database'
import type { GsdServices } from './feedback'

/** GSD does not wait for a verdict. For a user who has installed its gate, each one goes into the phase's REVIEWS.md. */
export function feedGsd(
  store: Pick<Store, 'open' | 'notify'>,
  plans: Pick<OpenPlans, 'on'>,
  services: GsdServices,
): void {
  const due = new Set<string>()
  async function write(phase: string, path: string) {
    // By the time this has loaded, a verdict on a whole phase has closed all of its rounds.
    const { gsdFeedback } = await import('./feedback').finally(() => due.delete(phase))
    if (store.open) gsdFeedback(services, path, 'refresh')
  }
  plans.on('round', (plan) => {
    const { phase } = plan.project.entry(plan.id)
    if (!phase || due.has(phase) || !existsSync(gsdGatePath())) return
    due.add(phase)
    write(phase, plan.file.path).catch((error: unknown) => {
      store.notify(`The verdict stands, but it is not in the phase's REVIEWS.md. ${messageOf(error)}`)
    })
  })
}
