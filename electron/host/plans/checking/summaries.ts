import type { CheckJob, Counted } from './job'
import type { Threads } from './thread'
import type { Summary } from './worker'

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
  /** The findings about the code. They come later than the others, and stay until they are replaced. */
  readonly #code = new Map<string, Counted[]>()
  readonly #staleCode = new Set<string>()
  readonly #threads: Threads
  readonly #root: string
  readonly #plans: Plans
  #wanted = 0
  #running = false
  #countingCode = false

  constructor(threads: Threads, root: string, plans: Plans) {
    this.#threads = threads
    this.#root = root
    this.#plans = plans
  }

  get(id: string): Summary | undefined {
    const known = this.#known.get(id)
    const code = known?.codeUnchecked && this.#code.get(id)
    return code ? { ...known, findings: [...known.findings, ...code] } : known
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
    this.#code.delete(id)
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
    this.#staleCode.clear()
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
        const summaries = await this.#threads.checks.run((jobs) =>
          jobs.summarise(this.#root, [...batch.values()]),
        )
        const ids = [...batch.keys()]
        ids.forEach((id, index) => this.#known.set(id, summaries[index]))
        for (const id of ids) this.#checked.set(id, this.timesChecked(id) + 1)
        for (const id of ids) if (this.#known.get(id)?.codeUnchecked) this.#staleCode.add(id)
        this.#plans.done(ids)
      }
    } finally {
      this.#running = false
    }
    if (!this.#countingCode) await this.#countCode()
  }

  /** All the plans go in one job, so that the code is listed and searched once for them. */
  async #countCode() {
    this.#countingCode = true
    try {
      while (this.#wanted > 0 && this.#staleCode.size > 0) {
        const batch = [...this.#staleCode].flatMap((id) => {
          const job = this.#plans.job(id)
          return job ? { id, job } : []
        })
        this.#staleCode.clear()
        const counts = await this.#threads.code.run((jobs) =>
          jobs.count(
            this.#root,
            batch.map(({ job }) => job),
          ),
        )
        batch.forEach(({ id }, index) => this.#known.has(id) && this.#code.set(id, counts[index] ?? []))
        this.#plans.done(batch.map(({ id }) => id))
      }
    } finally {
      this.#countingCode = false
    }
  }
}
