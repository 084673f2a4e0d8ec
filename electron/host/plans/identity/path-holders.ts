import { createNanoEvents } from 'nanoevents'
import { attempt } from '../../../project/files/disk'
import { readPlanFile } from '../../../project/files/text-file'
import type { Store } from '../../store/database'
import { planById } from '../../store/plans'
import { handOver } from './parking'

/** Decides which review holds each path, and reports when a path passes to another. */
export class PathHolders {
  readonly #store: Store
  readonly #events = createNanoEvents<{ change(paths: string[]): void }>()

  constructor(store: Store) {
    this.#store = store
  }

  /** Gives the path to the review of the plan that its file holds now, parking any other. */
  settle(path: string, source = attempt(() => readPlanFile(path).source)): void {
    if (source !== undefined && handOver(this.#store, path, source)) this.announce([path])
  }

  /** Whether a plan may read and write its file. `source` is the file's text, if it can be read. */
  holdsPath(id: string, source?: string): boolean {
    const path = planById(this.#store, id)?.path
    if (path && source !== undefined) this.settle(path, source)
    return planById(this.#store, id)?.parkedAt === null
  }

  /** These paths have another review now, or none. Listeners hear of it later, since the caller may be one of them. */
  announce(paths: string[]): void {
    queueMicrotask(() => {
      if (this.#store.open) this.#events.emit('change', paths)
    })
  }

  onChange(listener: (paths: string[]) => void): void {
    this.#events.on('change', listener)
  }
}
