import { storedInvites } from './invites'
import type { Sharing, SharingServices } from './sharing'

export interface SharingOnDemand {
  get(): Promise<Sharing>
  /** Lets the guests of earlier invites back in after a restart. */
  resume(): void
  close(): void
}

/** Most hosts never share anything, so `Sharing` and its cryptography load only when there is an invite. */
export function sharingOnDemand(services: SharingServices): SharingOnDemand {
  let starting: Promise<Sharing> | undefined
  let started: Sharing | undefined
  const start = async () => (started = await (await import('./sharing')).Sharing.start(services))
  const get = () => (starting ??= start())
  return {
    get,
    resume() {
      if (storedInvites(services.store).keys().length > 0) get().catch(console.error)
    },
    close: () => started?.close(),
  }
}
