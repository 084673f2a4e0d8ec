import type { CheckThread } from './thread'
import type { CheckJob, Summary } from './worker'

/** Small enough that a check for someone who is typing never waits long behind one. */
const batchSize = 4

interface Plans {
  /** Nothing, for a plan that has no file to read. */
  job(id: string): CheckJob | undefined
  done(ids: string[]): void
}

/** Reads titles and counts for a project's plan list in the background, while anyone wants them. */
export class Summaries {
  readonly #known = new Map<string, Summary | undefined>()
  readonly #checked = new Map<string, number>()
  readonly #stale = new Set<string>()
  readonly #checks: CheckThread
  readonly #root: string
  readonly #plans: Plans
  #wanted = 0
  #running = false

  constructor(checks: CheckThread, root: string, plans: Plans) {
    this.#checks = checks
    this.#root = root
    this.#plans = plans
  }

  get(id: string): Summary | undefined {
    return this.#known.get(id)
  }

  timesChecked(id: string): number {
    return this.#checked.get(id) ?? 0
  }

  refresh(ids: string[]): void {
    for (const id of ids) this.#stale.add(id)
    // If the thread dies, these plans stay without counts until they next change.
    if (!this.#running) this.#drain().catch(console.error)
  }

  drop(id: string): void {
    this.#known.delete(id)
    this.#checked.delete(id)
  }

  want(): () => void {
    this.#wanted++
    this.refresh([])
    return () => {
      this.#wanted--
    }
  }

  stop(): void {
    this.#stale.clear()
  }

  async #drain() {
    this.#running = true
    try {
      while (this.#wanted > 0 && this.#stale.size > 0) {
        const batch = new Map<string, CheckJob>()
        for (const id of this.#stale) {
          this.#stale.delete(id)
          const job = this.#plans.job(id)
          if (job && batch.set(id, job).size === batchSize) break
        }
        const summaries = await this.#checks.run((jobs) => jobs.summarise(this.#root, [...batch.values()]))
        const ids = [...batch.keys()]
        ids.forEach((id, index) => this.#known.set(id, summaries[index]))
        for (const id of ids) this.#checked.set(id, this.timesChecked(id) + 1)
        this.#plans.done(ids)
      }
    } finally {
      this.#running = false
    }
  }
}
