import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { wrap, type Remote } from 'comlink'
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js'

/** Work on a thread of its own, so that no plan or project can stall the host's sockets. */
export class WorkerThread<Jobs> {
  readonly #script: string
  #thread?: { worker: Worker; jobs: Remote<Jobs>; waiting: Set<(error: Error) => void> }
  #used = false
  #closed = false
  #ready = Promise.resolve()
  #release = () => {}

  constructor(script: string) {
    this.#script = script
  }

  /** The thread takes a core, which a window that is about to show a plan needs more. */
  holdBack(ms: number): void {
    this.hurry()
    this.#ready = new Promise((resolve) => setTimeout((this.#release = resolve), ms))
  }

  /** Ends a hold, as someone is about to wait for a job. */
  hurry(): void {
    this.#release()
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

  /** For a job that only changes what the thread remembers. Before the first job it remembers nothing. */
  tell(job: (jobs: Remote<Jobs>) => Promise<unknown>): void {
    if (this.#used) this.run(job).catch(() => {})
  }

  async close(): Promise<void> {
    this.#closed = true
    await this.#thread?.worker.terminate()
  }

  #start() {
    // Left to itself, each thread sets 48 MB aside for short-lived objects.
    const worker = new Worker(join(__dirname, this.#script), {
      resourceLimits: { maxYoungGenerationSizeMb: 12 },
    })
    const waiting = new Set<(error: Error) => void>()
    worker.on('error', (error) => {
      this.#thread = undefined
      for (const reject of waiting) reject(error)
    })
    return { worker, waiting, jobs: wrap<Jobs>(nodeEndpoint(worker)) }
  }
}
