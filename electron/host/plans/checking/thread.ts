import type { WorkerThread } from '../worker-thread'
import type { CheckJobs } from './worker'

/** The checking thread, for those who give it jobs. Only whoever made it closes it. */
export type CheckThread = Omit<WorkerThread<CheckJobs>, 'close'>
