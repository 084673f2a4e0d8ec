// A plan's project says whose approvals it needs, and how many. So a branch must not be able to give a plan another project.
import { realpathSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { isInside, partsBelow } from '../../../project/files/disk'
import { worktreesAround } from '../../../project/finding/worktrees'
import { settingsFile } from '../../../project/settings/settings-file'
import { git } from '../../../source/git'

/** A branch can bring a repository of its own as a submodule, or link a plan's path into another project. */
export function requireOwnProject(given: string, root: string): void {
  const [[here], [there]] = [worktreesAround(realpathSync.native('.')), worktreesAround(root)]
  if (!there) throw new Error(`${given} is not in a git repository, so there is no commit to trust.`)
  if (!here || !isInside(here.path, resolve(given))) return
  if (here.repository !== there.repository)
    throw new Error(
      `${given} lies in another repository, ${there.path}. To trust that one, run this inside it.`,
    )
  if (!isInside(root, resolve(given)))
    throw new Error(
      `${given} is a link into another project, ${root}. To trust that one, name the plan there.`,
    )
}

/** A branch can leave an inner project's plan to the project around it, by deleting its settings or by a link outwards. */
export async function requireNoInnerProject(root: string, revision: string, paths: string[]): Promise<void> {
  const settingsAbove = paths
    .filter((path) => path !== root && isInside(root, path))
    .map((path) => partsBelow(root, dirname(path)))
    .flatMap((parts) => parts.map((_, index) => `./${parts.slice(0, index + 1).join('/')}/${settingsFile}`))
  if (settingsAbove.length === 0) return
  const found = await git(root, [
    'ls-tree',
    '--name-only',
    '--end-of-options',
    revision,
    ...new Set(settingsAbove),
  ])
  if (!found.ok) throw new Error(`Cannot read ${revision} in ${root}: ${found.message}`)
  const [settings] = found.text.split('\n')
  if (settings)
    throw new Error(
      `At ${revision}, ${settings} rules the plans beneath it, so ${root} cannot judge them. Keep that file, and name each such plan itself and no link.`,
    )
}
