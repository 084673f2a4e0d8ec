import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { wrap, type Remote } from 'comlink'
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js'
import type { Jobs } from './worker'

/** Parsing and checking, on a thread of their own so that no plan can stall the host's sockets. */
export class Checks {
  #thread?: { worker: Worker; jobs: Remote<Jobs>; waiting: Set<(error: Error) => void> }
  #used = false
  #closed = false
  #ready: Promise<unknown> = Promise.resolve()

  /** The thread takes a core, which a window that is about to show a plan needs more. */
  holdBack(ms: number): void {
    this.#ready = sleep(ms)
  }

  /** Jobs run in the order that they are given. If the thread dies, they fail, and the next job starts another. */
  async run<Result>(job: (jobs: Remote<Jobs>) => Promise<Result>): Promise<Result> {
    this.#used = true
    await this.#ready
    if (this.#closed) throw new Error('The host is stopping.')
    const { jobs, waiting } = (this.#thread ??= this.#start())
    return new Promise((resolve, reject) => {
      waiting.add(reject)
      job(jobs)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject))
    })
  }

  /** For a job that only clears what the thread remembers. Before the first job there is nothing to clear. */
  tell(job: (jobs: Remote<Jobs>) => Promise<unknown>): void {
    if (this.#used) this.run(job).catch(() => {})
  }

  async close(): Promise<void> {
    this.#closed = true
    await this.#thread?.worker.terminate()
  }

  #start() {
    const worker = new Worker(join(__dirname, 'check-worker.cjs'))
    const waiting = new Set<(error: Error) => void>()
    worker.on('error', (error) => {
      this.#thread = undefined
      for (const reject of waiting) reject(error)
    })
    return { worker, waiting, jobs: wrap<Jobs>(nodeEndpoint(worker)) }
  }
}
