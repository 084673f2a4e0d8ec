import { isDeepStrictEqual } from 'node:util'
import { createNanoEvents } from 'nanoevents'
import type { Events } from '#shared/protocol/messages'
import type { PlanEntry } from '#shared/protocol/plans'
import type { ProjectSettings } from '../../../project/model'
import type { Store } from '../../store/database'
import { requirePlan } from '../../store/plans'
import { Summaries } from '../checking/summaries'
import type { Threads } from '../checking/thread'
import { entryOf, unlisted, type Listed } from './listing'

interface Project {
  root: string
  listed(id: string): Listed | undefined
  settingsFor(id: string): ProjectSettings
  problems(): string[]
}

/** A project's list as clients see it: an entry for each plan, with its title and counts. Only changes are sent. */
export class PlanEntries {
  readonly #store: Store
  readonly #project: Project
  readonly #summaries: Summaries
  readonly #events = createNanoEvents<{ change(change: Events['plans']): void }>()
  #entries = new Map<string, PlanEntry>()
  #sentProblems?: string[]

  constructor(store: Store, threads: Threads, project: Project) {
    this.#store = store
    this.#project = project
    this.#summaries = new Summaries(threads, project.root, {
      job(id) {
        const listed = project.listed(id)
        if (!listed || listed.deleted) return undefined
        return { path: listed.row.path, settings: project.settingsFor(id), level: listed.row.standing.level }
      },
      done: (ids) => this.publish(ids),
    })
  }

  get all(): PlanEntry[] {
    return [...this.#entries.values()]
  }

  /** Also gives the entry of a deleted or parked plan that the list leaves out. */
  get(id: string): PlanEntry {
    return this.#entries.get(id) ?? entryOf(unlisted(requirePlan(this.#store, id)))
  }

  /** Reports changes until the returned function is called. Titles and counts are read only while someone listens. */
  follow(listener: (change: Events['plans']) => void): () => void {
    const stops = [this.#events.on('change', listener), this.#summaries.want()]
    return () => stops.forEach((stop) => stop())
  }

  /** Reads these plans' titles and counts again, in the background. */
  recheck(ids: string[]): void {
    this.#summaries.refresh(ids)
  }

  drop(ids: string[]): void {
    for (const id of ids) this.#summaries.drop(id)
  }

  /** Brings these entries up to date, and tells listeners if they, the order or the project's problems have changed. */
  publish(ids: string[], order?: string[]): void {
    const changed = ids.flatMap((id) => {
      const listed = this.#project.listed(id)
      const entry = listed && {
        ...entryOf(listed, this.#summaries.get(id)),
        checks: this.#summaries.timesChecked(id),
      }
      return entry && !isDeepStrictEqual(entry, this.#entries.get(id)) ? [entry] : []
    })
    for (const entry of changed) this.#entries.set(entry.id, entry)
    if (order) this.#entries = new Map(order.map((id) => [id, this.get(id)]))
    const problems = this.#project.problems()
    if (changed.length > 0 || order || !isDeepStrictEqual(problems, this.#sentProblems))
      this.#events.emit('change', { root: this.#project.root, changed, order, problems })
    this.#sentProblems = problems
  }

  close(): void {
    this.#summaries.stop()
  }
}
