import type { Facts } from '#shared/checks/facts'
import { entriesOf, resolveInside } from '../files/disk'
import { isMarkdown, type PlanPlaces } from '../finding/plan-folders'
import { isMarkedAsProject } from '../finding/root'

const showsCode = /^(?:src|lib|app|package\.json|pyproject\.toml|Cargo\.toml|go\.mod|pom\.xml|Makefile)$/

const isPaperwork = (name: string, places: PlanPlaces) =>
  /^(?:\.|LICEN[CS]E|COPYING|NOTICE)/i.test(name) ||
  isMarkdown(name) ||
  places.known.some(({ at }) => at[0] === name)

/**
 * The project's files, unless it has only plans, or is just the folder that a plan was saved in. There,
 * every file that a plan names would look missing. Nothing is cached, since source files are not watched.
 */
export function sourceTree(root: string, places: PlanPlaces): Facts['tree'] {
  const names = entriesOf(root, root).map(({ name }) => name)
  const present = isMarkedAsProject(root, places)
    ? !names.every((name) => isPaperwork(name, places))
    : names.some((name) => showsCode.test(name))
  if (!present) return undefined
  return { has: (path) => (path.startsWith('~') ? undefined : resolveInside(root, path)?.exists) }
}
