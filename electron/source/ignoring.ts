import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import ignore, { type Ignore } from 'ignore'
import { attempt, homeFolder, partsBelow, resolveInside } from '../project/files/disk'
import { remembered } from '../project/files/remembered'
import { textIfReadable } from '../project/files/text-file'

/** The top of the git repository that holds the project. One that is the whole home folder does not count. */
export function repositoryOf(root: string): string | undefined {
  for (let folder = root; folder !== dirname(folder) && folder !== homeFolder(); folder = dirname(folder))
    if (existsSync(join(folder, '.git'))) return folder
  return undefined
}

/**
 * Tells whether the repository's own ignore files cover a path, which need not exist. They are read, and git is not
 * asked, since the answer is needed at once. The user's global patterns are left out, so that all get the same findings.
 */
export function ignoreTest(root: string): (path: string, isFolder: boolean) => boolean {
  const top = repositoryOf(root) ?? root
  const above = partsBelow(top, root)
  const known = new Map<string, Ignore | undefined>()

  const patternsIn = (folder: string) =>
    remembered(known, folder, () => {
      const texts = [...(folder ? [] : ['.git/info/exclude']), join(folder, '.gitignore')].flatMap((name) => {
        const file = resolveInside(top, name)
        return (file?.exists && textIfReadable(file.path)) || []
      })
      return texts.length > 0 ? ignore({ ignoreCase: false }).add(texts.join('\n')) : undefined
    })

  /** The nearest ignore file that has a word on it decides. */
  function matches(parts: string[], isFolder: boolean) {
    for (let depth = parts.length - 1; depth >= 0; depth--) {
      const below = parts.slice(depth).join('/') + (isFolder ? '/' : '')
      const verdict = attempt(() => patternsIn(parts.slice(0, depth).join('/'))?.test(below))
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored
    }
    return false
  }

  return (path, isFolder) => {
    const parts = [...above, ...path.split('/').filter(Boolean)]
    // A plan can name a path of any depth, and each level is tested against every level above it.
    for (let length = above.length + 1; length <= Math.min(parts.length, 40); length++)
      if (
        parts[length - 1] === 'node_modules' ||
        matches(parts.slice(0, length), length < parts.length || isFolder)
      )
        return true
    return false
  }
}
