import { basename } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { createNanoEvents } from 'nanoevents'
import type { Events } from '#shared/protocol/messages'
import type { PlanEntry, ProjectView } from '#shared/protocol/plans'
import { messageOf, Refusal } from '#shared/protocol/refusal'
import { affectedBy } from '../project/checker'
import type { ProjectSettings } from '../project/model'
import { readPlanFile } from '../project/plan-file'
import { readSettings } from '../project/settings'
import { watchProject } from '../project/watch'
import { Activity } from './activity'
import { Summaries } from './checking/summaries'
import type { Host } from './host'
import { entryOf, listPlans, type Listed } from './listing'
import { planById } from './store/plans'
import { records } from './store/records'

/** A project that someone is using: its list of plans, kept in step with the disk. */
export class OpenProject {
  readonly root: string
  readonly activity = new Activity()
  settings: ProjectSettings
  readonly #events = createNanoEvents<{ plans(change: Events['plans']): void }>()
  readonly #host: Host
  readonly #summaries: Summaries
  /** Files that were opened by name, wherever they lie. */
  readonly #named = new Set<string>()
  #listed = new Map<string, Listed>()
  #entries = new Map<string, PlanEntry>()
  #problems: string[]
  #published?: string[]
  #watcher: ReturnType<typeof watchProject>
  #closed = false

  constructor(host: Host, root: string) {
    this.root = root
    this.#host = host
    this.#summaries = new Summaries(host.checks, root, {
      job: (id) => {
        const listed = this.#listed.get(id)
        if (!listed || listed.deleted) return undefined
        return { path: listed.row.path, settings: this.settingsFor(id), level: listed.row.standing.level }
      },
      done: (ids) => this.#publish(ids),
    })
    ;({ settings: this.settings, problems: this.#problems } = readSettings(root))
    this.#watcher = this.#watch()
    this.#relist([])
  }

  get view(): ProjectView {
    return {
      root: this.root,
      name: basename(this.root),
      plans: [...this.#entries.values()],
      problems: this.#problems,
    }
  }

  entry(id: string): PlanEntry {
    const entry = this.#entries.get(id)
    if (!entry) throw new Refusal('That plan is no longer in the project.')
    return entry
  }

  /** The id of the plan at this real path, which joins the list if it was not found by itself. */
  include(path: string): string {
    const listedId = () => [...this.#listed.values()].find(({ row }) => row.path === path)?.row.id
    const known = listedId()
    if (known) return known
    readPlanFile(path)
    this.#named.add(path)
    this.changed([path])
    const id = listedId()
    if (!id) throw new Refusal(`${path} was removed while it was being opened.`)
    return id
  }

  settingsFor(plan: string): ProjectSettings {
    return records<ProjectSettings>(this.#host.store, 'settings').get(plan) ?? this.settings
  }

  /** Reports changes to the list, until the returned function is called. Titles and counts are read only for a listener. */
  attach(listener: (change: Events['plans']) => void): () => void {
    const stops = [this.activity.hold(), this.#events.on('plans', listener), this.#summaries.want()]
    return () => stops.forEach((stop) => stop())
  }

  /** These files or folders may have changed. With none, anything may have. */
  changed(paths?: string[]): void {
    if (this.#closed) return
    const before = this.settings
    ;({ settings: this.settings, problems: this.#problems } = readSettings(this.root))
    const everything = !paths || !isDeepStrictEqual(before, this.settings)
    if (!isDeepStrictEqual(before.folders, this.settings.folders)) {
      void this.#watcher.close()
      this.#watcher = this.#watch()
    }
    this.#host.checks.tell((jobs) => (paths ? jobs.invalidate(this.root, paths) : jobs.forget(this.root)))
    const affected = ({ found }: Listed) =>
      everything || paths.some((path) => path === found.path || affectedBy(this.root, path, found))
    for (const id of this.#relist([...this.#listed.values()].filter(affected))) {
      const plan = this.#host.plans.get(id)
      const path = this.#listed.get(id)?.row.path
      if (!plan || !path) continue
      if (path === plan.file.path) plan.file.changed()
      else plan.file.moved(path)
      plan.recheck()
    }
  }

  /** A plan's review or file changed through the host. */
  touched(id: string): void {
    const listed = this.#listed.get(id)
    if (!listed || this.#closed) return
    listed.row = planById(this.#host.store, id) ?? listed.row
    this.#publish([id])
  }

  close(): Promise<void> {
    this.#closed = true
    this.activity.stop()
    this.#summaries.stop()
    this.#host.checks.tell((jobs) => jobs.forget(this.root))
    return this.#watcher.close()
  }

  #watch() {
    const hear = (paths: string[]) => {
      try {
        this.changed(paths)
      } catch (error) {
        this.#problems = [`The list of plans may be out of date: ${messageOf(error)}`]
        this.#events.emit('plans', { root: this.root, changed: [], problems: this.#problems })
      }
    }
    return watchProject(this.root, this.settings, hear)
  }

  /** Lists the plans again. Returns the ids of those that were affected, are new or have moved. */
  #relist(affected: Listed[]): string[] {
    const before = this.#listed
    const listed = listPlans(this.#host.store, this.root, this.settings, this.#named)
    this.#listed = new Map(listed.map((plan) => [plan.row.id, plan]))
    const stale = new Set(affected.map(({ row }) => row.id))
    const fresh = listed.filter(({ row, found, deleted }) => {
      const old = before.get(row.id)
      return stale.has(row.id) || old?.deleted !== deleted || !isDeepStrictEqual(old.found, found)
    })
    for (const { row } of fresh) if (row.kept || this.#named.has(row.path)) this.#watcher.add(row.path)
    const ids = fresh.map(({ row }) => row.id)
    this.#summaries.refresh(ids)
    this.#publish(
      ids,
      isDeepStrictEqual([...before.keys()], [...this.#listed.keys()]) ? undefined : [...this.#listed.keys()],
    )
    return ids
  }

  #publish(ids: string[], order?: string[]) {
    const changed = ids.flatMap((id) => {
      const listed = this.#listed.get(id)
      const entry = listed && entryOf(listed, this.#summaries.get(id))
      return entry && !isDeepStrictEqual(entry, this.#entries.get(id)) ? [entry] : []
    })
    for (const entry of changed) this.#entries.set(entry.id, entry)
    if (order) this.#entries = new Map(order.map((id) => [id, this.entry(id)]))
    if (changed.length > 0 || order || this.#problems !== this.#published)
      this.#events.emit('plans', { root: this.root, changed, order, problems: this.#problems })
    this.#published = this.#problems
  }
}
