import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { createNanoEvents } from 'nanoevents'
import type { Events } from '#shared/protocol/messages'
import type { PlanEntry, ProjectView } from '#shared/protocol/plans'
import { messageOf, Refusal } from '#shared/protocol/refusal'
import { isInside } from '../../../project/files/disk'
import type { ProjectSettings } from '../../../project/model'
import { affectedBy } from '../../../project/checking/neighbours'
import { settingsFile } from '../../../project/settings/settings-file'
import { readPlanFile } from '../../../project/files/text-file'
import { remembered } from '../../../project/files/remembered'
import { Activity } from '../../server/activity'
import { Summaries } from '../checking/summaries'
import type { Host } from '../../host'
import { entryOf, listPlans, unlisted, type Listed } from './listing'
import { LiveSettings } from '../settings/live-settings'
import { pinnedSettings, stricterSettings } from '../settings/pinned-settings'
import { keptUnder, planAt, planById, type PlanRow } from '../../store/plans'
import { ProjectWatch } from '../watching/project-watch'

/** When more files than this change at once, working out which plans they affect costs more than it spares. */
const manyPaths = 50

const pathOf = ({ path }: { path: string }) => path

/** A project that someone is using: its list of plans, kept in step with the disk. */
export class OpenProject {
  readonly root: string
  readonly activity = new Activity()
  readonly settings: LiveSettings
  readonly #events = createNanoEvents<{ plans(change: Events['plans']): void }>()
  readonly #host: Host
  readonly #summaries: Summaries
  /** Files that were opened by name, wherever they lie. */
  readonly #named = new Set<string>()
  #listed = new Map<string, Listed>()
  #byPath = new Map<string, Listed>()
  /** The plans of each phase, and each other plan by itself. A change affects all of a group or none. */
  #groups = new Map<string, Listed[]>()
  /** Plans whose text may be only in memory stay open. */
  readonly #held = new Map<string, () => void>()
  #entries = new Map<string, PlanEntry>()
  /** Why the list may be out of date. */
  #failure?: string
  #unreadable: string[] = []
  #published?: string[]
  #watcher: ProjectWatch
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
    this.settings = new LiveSettings(root, host.checks, () => this.#closed || this.#publish([]))
    this.#watcher = this.#watch()
    try {
      this.#settle([root])
      this.#relist([])
    } catch (error) {
      this.#watcher.close()
      throw error
    }
  }

  get view(): ProjectView {
    return {
      root: this.root,
      name: basename(this.root),
      plans: [...this.#entries.values()],
      problems: this.#allProblems,
      partial: this.#listProblems.length > 0,
    }
  }

  /** Also of a deleted or parked plan that the list leaves out. */
  entry(id: string): PlanEntry {
    const entry = this.#entries.get(id)
    if (entry) return entry
    const row = planById(this.#host.store, id)
    if (!row) throw new Refusal('That plan is no longer in the project.')
    return entryOf(unlisted(row))
  }

  /** The id of the plan at this real path, which joins the list if it was not found by itself. */
  include(path: string): string {
    this.#host.settle(path)
    const known = this.#stillListed(path)
    if (known && known.deleted !== existsSync(path)) return known.row.id
    readPlanFile(path)
    this.#named.add(path)
    this.changed([path])
    // The listing may have followed a rename to this file, which another plan was then written over.
    this.#host.settle(path)
    if (!this.#stillListed(path)) this.changed([path])
    const listed = this.#byPath.get(path)
    if (!listed) throw new Refusal(`${path} was removed while it was being opened.`)
    return listed.row.id
  }

  settingsFor(plan: string): ProjectSettings {
    return stricterSettings(pinnedSettings(this.#host.store).get(plan), this.settings.current)
  }

  /** Takes up a change of `.planroom.yml` that the watcher has not reported yet. */
  refreshSettings(): void {
    if (this.settings.outdated) this.changed([join(this.root, settingsFile)])
  }

  /** Reports changes to the list, until the returned function is called. Titles and counts are read only for a listener. */
  attach(listener: (change: Events['plans']) => void): () => void {
    const stops = [this.activity.hold(), this.#events.on('plans', listener), this.#summaries.want()]
    return () => stops.forEach((stop) => stop())
  }

  /** These files or folders may have changed. */
  changed(paths: string[]): void {
    if (this.#closed) return
    this.#settle(paths)
    const isEdit = (path: string) => this.#stillListed(path)?.deleted === false && existsSync(path)
    // Every save comes back this way, so an edit of plans that are listed must not cost a walk of the project.
    const onlyEdits = paths.every(isEdit)
    const sameSettings = onlyEdits || !this.#rereadSettings()
    this.#host.checks.tell((jobs) => jobs.invalidate(this.root, paths))
    const affected = this.#affectedBy(sameSettings ? paths : undefined)
    const ids = onlyEdits ? this.#refresh(affected) : this.#relist(affected)
    for (const id of ids) {
      const plan = this.#host.plans.get(id)
      const path = this.#listed.get(id)?.row.path
      if (!plan || !path) continue
      const old = plan.file.path
      if (path !== old) {
        this.#host.checks.tell((jobs) => jobs.release(plan.project.root, old))
        plan.file.moved(path)
      } else if (paths.some((changed) => isInside(changed, path))) plan.file.changed()
      plan.recheck()
    }
  }

  /** These paths have another review, or none. Those that were never listed here are another project's. */
  hearOfListed(paths: string[]): void {
    const listed = paths.filter((path) => this.#byPath.has(path))
    if (listed.length > 0) this.#hear(listed)
  }

  /** Someone has begun or stopped following a plan, which decides whether a deleted one is listed. */
  followed(id: string): void {
    const row = this.#host.store.open ? planById(this.#host.store, id) : undefined
    if (row && row.goneAt !== null && this.#listsDeleted(row) !== this.#listed.has(id))
      queueMicrotask(() => this.#hear([row.path]))
  }

  /** Looks for changes that the watcher missed, and checks the live plans again: it does not watch the source. */
  rescan(): void {
    if (this.#failure || this.#unreadable.length > 0) return this.changed([this.root])
    this.#watcher.sweep()
    this.#host.checks.tell((jobs) => jobs.forget(this.root))
    this.#summaries.refresh(this.view.plans.filter(({ stage }) => stage === 'live').map(({ id }) => id))
    for (const plan of this.#host.plans.values()) if (plan.project === this) plan.recheck()
  }

  /** A plan's review or file changed through the host. */
  touched(id: string): void {
    const plan = this.#host.plans.get(id)
    const state = plan?.file.status.state
    if (plan && state === 'failed') remembered(this.#held, id, () => plan.activity.hold())
    else {
      this.#held.get(id)?.()
      this.#held.delete(id)
    }
    for (const project of this.#host.projects.values()) {
      const listed = project.#listed.get(id)
      if (!listed) continue
      const { path } = listed.row
      this.#host.store.attempt(
        () => (listed.row = { ...(planById(this.#host.store, id) ?? listed.row), path }),
      )
      project.#publish([id])
      if (state && state !== 'parked' && listed.deleted !== (state === 'deleted'))
        queueMicrotask(() => project.#hear([path]))
    }
  }

  close(): void {
    this.#closed = true
    this.activity.stop()
    this.#summaries.stop()
    this.#host.checks.tell((jobs) => jobs.forget(this.root))
    this.#watcher.close()
  }

  /** Those that may keep plans off the list. */
  get #listProblems() {
    return [...(this.#failure ? [this.#failure] : []), ...this.settings.problems, ...this.#unreadable]
  }

  get #allProblems() {
    return [...this.#listProblems, ...this.settings.unknownRules]
  }

  /** The plan that is listed at a path, unless the path has gone to another review since. */
  #stillListed(path: string) {
    const listed = this.#byPath.get(path)
    return listed?.row.id === planAt(this.#host.store, path)?.id ? listed : undefined
  }

  /** Looks whether other plans have taken these paths. An open plan does that itself, once the write has finished. */
  #settle(paths: string[]) {
    const rows = paths.flatMap((path) => keptUnder(this.#host.store, path))
    const open = rows.filter(({ id, parkedAt }) => parkedAt === null && this.#host.plans.has(id))
    const unwatched = new Set(rows.map(pathOf))
    for (const { path } of open) unwatched.delete(path)
    for (const path of unwatched) this.#host.settle(path)
  }

  /** A deleted plan is listed while it is on a screen, or holds words that no verdict has carried. */
  #listsDeleted({ id, unsent, parkedAt }: PlanRow) {
    return parkedAt === null && (unsent || !!this.#host.plans.get(id)?.followers.length)
  }

  #watch() {
    return new ProjectWatch(this.#host.watching, this.root, this.settings.current, (paths) =>
      this.#hear(paths),
    )
  }

  #hear(paths: string[]) {
    try {
      this.changed(paths)
    } catch (error) {
      this.#failure = `The list of plans may be out of date: ${messageOf(error)}`
      this.#publish([])
    }
  }

  /** Returns whether they changed. */
  #rereadSettings() {
    const before = this.settings.current
    const now = this.settings.read()
    this.#failure = undefined
    if (!isDeepStrictEqual(before.folders, now.folders)) {
      this.#watcher.close()
      this.#watcher = this.#watch()
    }
    return !isDeepStrictEqual(before, now)
  }

  #affectedBy(paths?: string[]): string[] {
    if (!paths || paths.length > manyPaths) return [...this.#listed.keys()]
    const affects = ([first]: Listed[]) =>
      first && paths.some((path) => affectedBy(this.root, path, first.found))
    return [...this.#groups.values()].filter(affects).flatMap((group) => group.map(({ row }) => row.id))
  }

  /** Lists the plans again. Returns the ids of those that were affected, are new or have moved. */
  #relist(affected: string[]): string[] {
    const before = this.#listed
    this.#unreadable = []
    const listed = listPlans(
      this.#host.store,
      this.root,
      this.settings.current,
      this.#named,
      this.#byPath,
      (folder) =>
        this.#unreadable.push(
          `${folder} cannot be read, so its plans are not listed. Check its permissions.`,
        ),
    ).filter(({ row, deleted }) => !deleted || this.#listsDeleted(row))
    for (const path of this.#named) if (!existsSync(path)) this.#named.delete(path)
    this.#listed = new Map(listed.map((plan) => [plan.row.id, plan]))
    this.#byPath = new Map(listed.map((plan) => [plan.row.path, plan]))
    this.#groups = new Map()
    for (const plan of listed) remembered(this.#groups, plan.found.phase ?? plan.row.id, () => []).push(plan)
    for (const id of before.keys()) if (!this.#listed.has(id)) this.#summaries.drop(id)
    const stale = new Set(affected)
    const fresh = listed.filter(({ row, found, deleted }) => {
      const old = before.get(row.id)
      return stale.has(row.id) || old?.deleted !== deleted || !isDeepStrictEqual(old.found, found)
    })
    const present = listed.filter(({ deleted }) => !deleted).map(({ row }) => row)
    const held = present.filter(({ kept, path }) => kept || this.#named.has(path))
    this.#watcher.list(present.map(pathOf), held.map(pathOf))
    const order = [...this.#listed.keys()]
    const ids = fresh.map(({ row }) => row.id)
    return this.#refresh(ids, isDeepStrictEqual([...before.keys()], order) ? undefined : order)
  }

  #refresh(ids: string[], order?: string[]) {
    this.#summaries.refresh(ids)
    this.#publish(ids, order)
    return ids
  }

  #publish(ids: string[], order?: string[]) {
    const changed = ids.flatMap((id) => {
      const listed = this.#listed.get(id)
      const entry = listed && {
        ...entryOf(listed, this.#summaries.get(id)),
        checks: this.#summaries.timesChecked(id),
      }
      return entry && !isDeepStrictEqual(entry, this.#entries.get(id)) ? [entry] : []
    })
    for (const entry of changed) this.#entries.set(entry.id, entry)
    if (order) this.#entries = new Map(order.map((id) => [id, this.entry(id)]))
    const problems = this.#allProblems
    if (changed.length > 0 || order || !isDeepStrictEqual(problems, this.#published))
      this.#events.emit('plans', { root: this.root, changed, order, problems })
    this.#published = problems
  }
}
