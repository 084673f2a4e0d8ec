import { setTimeout as sleep } from 'node:timers/promises'
import { nanoid } from 'nanoid'
import { messageOf } from '#shared/protocol/refusal'
import type { ProjectSettings } from '../../../project/model'
import type { WorkerThread } from '../worker-thread'
import type { WatchJobs } from './worker'

const restartMs = 5000

/** Hears of a project's changes from the watching thread. Walking a large project would stall the window's input. */
export class ProjectWatch {
  readonly #id = nanoid()
  readonly #thread: WorkerThread<WatchJobs>
  #lists: [listed: string[], held: string[]] = [[], []]
  #closed = false

  constructor(
    thread: WorkerThread<WatchJobs>,
    root: string,
    settings: ProjectSettings,
    hear: (paths: string[]) => void,
  ) {
    this.#thread = thread
    void this.#follow(root, settings, hear)
  }

  /** The plans whose files are there, and those of them to watch wherever they lie. */
  list(listed: string[], held: string[]): void {
    this.#lists = [listed, held]
    this.#thread.tell((jobs) => jobs.list(this.#id, listed, held))
  }

  /** Looks now for changes that the watcher missed. */
  sweep(): void {
    this.#thread.tell((jobs) => jobs.sweep(this.#id))
  }

  close(): void {
    this.#closed = true
    this.#thread.tell((jobs) => jobs.stop(this.#id))
  }

  async #follow(root: string, settings: ProjectSettings, hear: (paths: string[]) => void) {
    const since = Date.now()
    while (!this.#closed)
      try {
        await this.#thread.run((jobs) =>
          Promise.all([jobs.start(this.#id, root, settings, since), jobs.list(this.#id, ...this.#lists)]),
        )
        while (!this.#closed) {
          const paths = await this.#thread.run((jobs) => jobs.changes(this.#id))
          if (!this.#closed) hear(paths)
        }
      } catch (error) {
        if (!this.#closed) console.error(`Watching ${root} failed, and will start again: ${messageOf(error)}`)
        await sleep(restartMs, undefined, { ref: false })
      }
  }
}
