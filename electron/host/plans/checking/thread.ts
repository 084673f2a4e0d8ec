import type { WorkerThread } from '../worker-thread'
import type { CodeJobs } from './code-worker'
import type { CheckJobs } from './worker'

/** The checking thread, for those who give it jobs. Only whoever made it closes it. */
export type CheckThread = Omit<WorkerThread<CheckJobs>, 'close'>

/** The thread that reads the projects' code. */
export type CodeThread = Omit<WorkerThread<CodeJobs>, 'close'>

export interface Threads {
  checks: CheckThread
  code: CodeThread
}
