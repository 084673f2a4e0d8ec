import { existsSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import { affectedBy } from '../../../project/checking/neighbours'
import { remembered } from '../../../project/files/remembered'
import type { ProjectSettings } from '../../../project/model'
import type { Store } from '../../store/database'
import { planAt, planById, type PlanRow } from '../../store/plans'
import { listPlans, type Listed } from './listing'

/** When more files than this change at once, working out which plans they affect costs more than it spares. */
const manyPaths = 50

/** Which plans one project has, by id and by path, as of its last walk of the disk. */
export class ListedPlans {
  readonly #store: Store
  readonly #root: string
  /** Files that were opened by name, wherever they lie. */
  readonly #named = new Set<string>()
  #byId = new Map<string, Listed>()
  #byPath = new Map<string, Listed>()
  /** The plans of each phase, and each other plan by itself. A change affects all of a group or none. */
  #groups = new Map<string, Listed[]>()
  #unreadable: string[] = []

  constructor(store: Store, root: string) {
    this.#store = store
    this.#root = root
  }

  /** A message for each folder that could not be read. */
  get problems(): readonly string[] {
    return this.#unreadable
  }

  /** The paths whose files are there, and those of them that must be watched even outside the plan folders. */
  get watched(): [listed: string[], held: string[]] {
    const present = [...this.#byId.values()].filter(({ deleted }) => !deleted).map(({ row }) => row)
    const held = present.filter(({ kept, path }) => kept || this.#named.has(path))
    return [present.map(({ path }) => path), held.map(({ path }) => path)]
  }

  get(id: string): Listed | undefined {
    return this.#byId.get(id)
  }

  at(path: string): Listed | undefined {
    return this.#byPath.get(path)
  }

  /** The plan that is listed at a path, unless the path has gone to another review since. */
  stillAt(path: string): Listed | undefined {
    const listed = this.#byPath.get(path)
    return listed?.row.id === planAt(this.#store, path)?.id ? listed : undefined
  }

  /** Lists this file from the next `relist` on, though no search would find it. */
  name(path: string): void {
    this.#named.add(path)
  }

  /** Reads a plan's row from the store again. Its path changes only with `relist`. */
  reload(id: string): void {
    const listed = this.#byId.get(id)
    if (!listed) return
    const { path } = listed.row
    this.#store.attempt(() => (listed.row = { ...(planById(this.#store, id) ?? listed.row), path }))
  }

  /** The ids of the plans whose findings may depend on these paths. With no paths, all ids. */
  affectedBy(paths?: string[]): string[] {
    if (!paths || paths.length > manyPaths) return [...this.#byId.keys()]
    const affects = ([first]: Listed[]) =>
      first && paths.some((path) => affectedBy(this.#root, path, first.found))
    return [...this.#groups.values()].filter(affects).flatMap((group) => group.map(({ row }) => row.id))
  }

  /**
   * Walks the project again. Returns the ids that were `affected`, are new or have moved, those that have left the
   * list, and the order of all ids if that has changed.
   */
  relist(settings: ProjectSettings, affected: string[], listsDeleted: (row: PlanRow) => boolean) {
    const before = this.#byId
    this.#unreadable = []
    const listed = listPlans(this.#store, this.#root, settings, this.#named, this.#byPath, (folder) =>
      this.#unreadable.push(`${folder} cannot be read, so its plans are not listed. Check its permissions.`),
    ).filter(({ row, deleted }) => !deleted || listsDeleted(row))
    for (const path of this.#named) if (!existsSync(path)) this.#named.delete(path)
    this.#byId = new Map(listed.map((plan) => [plan.row.id, plan]))
    this.#byPath = new Map(listed.map((plan) => [plan.row.path, plan]))
    this.#groups = new Map()
    for (const plan of listed) remembered(this.#groups, plan.found.phase ?? plan.row.id, () => []).push(plan)

    const stale = new Set(affected)
    const changed = listed.filter(({ row, found, deleted }) => {
      const old = before.get(row.id)
      return stale.has(row.id) || old?.deleted !== deleted || !isDeepStrictEqual(old.found, found)
    })
    const order = [...this.#byId.keys()]
    return {
      changed: changed.map(({ row }) => row.id),
      removed: [...before.keys()].filter((id) => !this.#byId.has(id)),
      order: isDeepStrictEqual([...before.keys()], order) ? undefined : order,
    }
  }
}
