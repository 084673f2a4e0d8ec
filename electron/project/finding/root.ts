import { existsSync, realpathSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { geminiProjectOf } from './agent-folders'
import { homeFolder, isInside, partsBelow, realPath } from '../files/disk'
import { explained } from '../files/text-file'
import { knownFolders, liesIn, planTrees, type PlanFolder } from './plan-folders'
import { readSettingsFile, settingsFile } from '../settings/settings-file'

const markers = ['.git', '.hg', '.jj', '.planning', settingsFile, '.claude', '.gemini', '.cursor', '.kiro']

/** Folders that hold everyone's things, whatever else is in them. */
const isCommonGround = (folder: string) =>
  isInside(folder, homeFolder()) || folder === realPath(tmpdir()) || folder === dirname(folder)

export const isMarkedAsProject = (folder: string) =>
  !isCommonGround(folder) && markers.some((name) => existsSync(join(folder, name)))

/** The folder and those above it, as far as the nearest one that is plainly a project. */
function candidatesFrom(folder: string): { candidates: string[]; marked?: string } {
  const candidates: string[] = []
  for (let next = folder; ; next = dirname(next)) {
    candidates.push(next)
    if (isMarkedAsProject(next)) return { candidates, marked: next }
    if (isCommonGround(next)) return { candidates }
  }
}

/** `.planning` and `docs/plans` are nothing else, whereas `specs` or `conductor` may be anything. */
const isUnmistakable = ({ at }: PlanFolder) => at.length > 1 || at[0]?.startsWith('.') === true

/** The project that has this folder in one of its plan folders, and the nearest marked project. */
function projectsAround(folder: string): { owner?: string; marked?: string } {
  const { candidates, marked } = candidatesFrom(folder)
  const holds = (root: string, folders: PlanFolder[]) =>
    folders.some((each) => each.at.length > 0 && liesIn(each, partsBelow(root, folder)))
  if (marked === folder) return { marked }
  if (marked) {
    const [own] = planTrees(marked, readSettingsFile({ root: marked }).settings)
    const onTheWay = dirname(folder) === marked && own?.folders.some(({ at }) => at[0] === basename(folder))
    if (onTheWay || holds(marked, own?.folders ?? [])) return { owner: marked, marked }
  }
  const nearest = (mayOwn: (root: string, each: PlanFolder) => boolean) =>
    candidates.find((root) =>
      holds(
        root,
        knownFolders.filter((each) => mayOwn(root, each)),
      ),
    )
  const certain = nearest((root, each) =>
    isCommonGround(root) ? ['.planning', 'docs/plans'].includes(each.at.join('/')) : isUnmistakable(each),
  )
  if (certain || marked || knownFolders.some(({ at }) => existsSync(join(folder, ...at))))
    return { owner: certain, marked }
  return { owner: nearest((root) => !isCommonGround(root) && !basename(root).startsWith('.')) }
}

/**
 * The project that a path belongs to. A folder is its own project unless it lies in a plan folder.
 * A file belongs to the nearest project above it, or else to its folder.
 */
export function locate(path: string): { root: string; file?: string } {
  const real = explained('open', path, () => realpathSync.native(path))
  const isFolder = statSync(real).isDirectory()
  const folder = isFolder ? real : dirname(real)
  const gemini = geminiProjectOf(folder)
  const { owner, marked } = gemini ? { owner: gemini } : projectsAround(folder)
  return isFolder ? { root: owner ?? folder } : { root: owner ?? marked ?? folder, file: real }
}
