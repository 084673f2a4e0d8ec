import { parentPort } from 'node:worker_threads'
import { expose } from 'comlink'
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js'
import { planPlaces } from '../../../agents/plan-places'
import type { ProjectSettings } from '../../../project/model'
import { watchProject } from '../../../project/finding/watch'
import { sweepProject } from './sweep'

/** One project's watcher and sweep, and the changes that the host has not yet asked for. */
class Watch {
  readonly watcher: ReturnType<typeof watchProject>
  readonly sweep: ReturnType<typeof sweepProject>
  listed: string[] = []
  readonly #changed = new Set<string>()
  #wake = () => {}

  constructor(root: string, settings: ProjectSettings, since: number) {
    const changed = (paths: string[]) => {
      for (const path of paths) this.#changed.add(path)
      this.#wake()
    }
    this.watcher = watchProject(root, settings, planPlaces, changed)
    this.sweep = sweepProject({ root, settings, since, listed: () => this.listed, changed })
  }

  async changes(): Promise<string[]> {
    if (this.#changed.size === 0) await new Promise<void>((resolve) => (this.#wake = resolve))
    const paths = [...this.#changed]
    this.#changed.clear()
    return paths
  }

  async stop(): Promise<void> {
    this.sweep.stop()
    this.#wake()
    await this.watcher.close()
  }
}

const watches = new Map<string, Watch>()

const jobs = {
  /** `since` is when the project was listed. What changed from then until the watcher is ready is reported too. */
  start(id: string, root: string, settings: ProjectSettings, since: number) {
    const watch = new Watch(root, settings, since)
    watches.set(id, watch)
    void watch.watcher.ready.then(() => watch.sweep.now())
  },

  /** The plans whose files are there, and those of them to watch wherever they lie. */
  list(id: string, listed: string[], held: string[]) {
    const watch = watches.get(id)
    if (watch) watch.listed = listed
    for (const path of held) watch?.watcher.add(path)
  },

  /** Waits for the next changes. Once the watch is stopped, it gives none. */
  changes: (id: string) => watches.get(id)?.changes() ?? [],

  sweep: (id: string) => watches.get(id)?.sweep.now(),

  async stop(id: string) {
    const watch = watches.get(id)
    watches.delete(id)
    await watch?.stop()
  },
}

export type WatchJobs = typeof jobs

if (parentPort) expose(jobs, nodeEndpoint(parentPort))
