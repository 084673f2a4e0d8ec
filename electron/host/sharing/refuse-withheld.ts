import { Refusal } from '#shared/protocol/refusal'
import type { Version } from '#shared/review/model'
import type { Access } from '../server/client'
import type { PlanOpener } from '../plans/open-plan'
import type { Store } from '../store/database'
import { versionsOf } from '../store/versions'
import { sharedVersions } from './beginning'

/** The parts of a plan that a command can name. */
interface Named {
  plan: string
  version?: number
  thread?: string
  /** Requests, to apply. */
  threads?: string[]
}

/** Stops a guest's command that names something from before their invite, whose words its answer or effect could show. */
export function refuseWithheld(store: Store, open: PlanOpener, access: Access, named: Named): void {
  const { plan, version, thread, threads = [] } = named
  const beginning = access.beginnings?.[plan]
  if (!beginning) return
  const isHidden = (request: string) =>
    open(plan).maps.threads.get(request)?.request &&
    !open(plan).guests.threadsFor(access.person.invite)?.get(request)?.request
  const isNamed = ({ id }: Version) => id === version
  const isWithheld = (versions: Version[]) =>
    versions.some(isNamed) && !sharedVersions(beginning, versions).some(isNamed)
  const refused =
    (version !== undefined && isWithheld(versionsOf(store, plan))) ||
    (thread !== undefined && beginning.withheld.threads.includes(thread)) ||
    threads.some(isHidden)
  if (refused) throw new Refusal('That is from before your invite.')
}
