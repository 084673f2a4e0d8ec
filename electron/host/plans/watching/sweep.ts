import { statSync } from 'node:fs'
import { dirname } from 'node:path'
import { planPlaces } from '../../../agents/plan-places'
import { attempt, entriesOf, isInside } from '../../../project/files/disk'
import type { ProjectSettings } from '../../../project/model'
import { isMarkdown, planTrees, walkPlanTree } from '../../../project/finding/plan-folders'
import { settingsFile } from '../../../project/settings/settings-file'

const shortestMs = 2000
/** The pause is this many times the work, which keeps an idle project of any size far below 1% of a core. */
const pauseFactor = 400

interface Swept {
  root: string
  settings: ProjectSettings
  /** The first sweep reports what changed after this time. */
  since: number
  /** The paths of the plans whose files were there when the project was last listed. */
  listed(): string[]
  changed(paths: string[]): void
}

/** When each plan, and each document beside or above one, last changed. */
function survey({ root, settings, listed }: Swept) {
  const plans = [
    ...planTrees(root, settings, planPlaces).flatMap((tree) => walkPlanTree(tree).plans),
    ...listed(),
  ]
  const folders = new Set([root])
  for (const plan of plans)
    for (let folder = dirname(plan); isInside(root, folder) && !folders.has(folder); folder = dirname(folder))
      folders.add(folder)
  const neighbours = [...folders]
    .flatMap((folder) => entriesOf(folder, root))
    .filter(({ name }) => isMarkdown(name) || name === 'config.json' || name === settingsFile)
  const times = new Map<string, number>()
  for (const path of new Set([...plans, ...neighbours.map((entry) => entry.path)])) {
    const stats = attempt(() => statSync(path, { throwIfNoEntry: false }))
    if (stats) times.set(path, stats.ctimeMs)
  }
  return { times, plans }
}

/** Finds the changes that the watcher missed, by looking now and then. */
export function sweepProject(project: Swept): { now(): void; stop(): void } {
  // File times come from a coarser clock than `Date`.
  const startedAt = project.since - 20
  let before: Map<string, number> | undefined
  let timer: NodeJS.Timeout | undefined = setTimeout(sweep, shortestMs).unref()

  function sweep() {
    if (!timer) return
    clearTimeout(timer)
    const start = performance.now()
    const { times, plans } = survey(project)
    const listed = new Set(project.listed())
    const changed = new Set([
      ...[...times.keys()].filter((path) =>
        before ? before.get(path) !== times.get(path) : (times.get(path) ?? 0) >= startedAt,
      ),
      ...[...(before?.keys() ?? []), ...listed].filter((path) => !times.has(path)),
      ...plans.filter((path) => !listed.has(path)),
    ])
    before = times
    timer = setTimeout(sweep, Math.max(shortestMs, (performance.now() - start) * pauseFactor)).unref()
    if (changed.size > 0) project.changed([...changed])
  }
  function stop() {
    clearTimeout(timer)
    timer = undefined
  }
  return { now: sweep, stop }
}
