import type { CheckThread } from '../plans/checking/thread'
import type { PathHolders } from '../plans/identity/path-holders'
import type { OpenPlans } from '../plans/open-plans'
import type { ProjectOpener } from '../plans/projects/projects'
import type { Owner } from '../server/owner'
import type { Store } from '../store/database'
import type { Queue } from './queue'

/** What agents' commands need of the rest of the host. */
export interface WaitServices {
  store: Store
  queue: Queue
  owner: Pick<Owner, 'preferences'>
  checks: Pick<CheckThread, 'run' | 'holdBack'>
  holders: Pick<PathHolders, 'settle' | 'announce'>
  plans: Pick<OpenPlans, 'open' | 'whileClosed'>
  openProject: ProjectOpener
}
