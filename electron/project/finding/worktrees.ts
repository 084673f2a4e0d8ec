import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { attempt, realPath } from '../files/disk'
import { textIfReadable } from '../files/text-file'

/** One working tree of a git repository. It is read from git's files, so no program runs. */
export interface Worktree {
  path: string
  /** The git folder that all of the repository's worktrees share. */
  repository: string
  /** It was made by `git worktree add`, unlike the main checkout or a submodule. */
  linked: boolean
}

export function gitFolderOf(tree: string): string {
  const pointer = /^gitdir: (.+)/.exec(textIfReadable(join(tree, '.git')) ?? '')?.[1]
  return resolve(tree, pointer?.trim() ?? '.git')
}

function worktreeAt(path: string): Worktree {
  const own = gitFolderOf(path)
  const common = textIfReadable(join(own, 'commondir'))?.trim()
  const repository = resolve(own, common ?? '.')
  return { path, repository: realPath(repository) ?? repository, linked: common !== undefined }
}

/** The working trees that hold a folder, the nearest first. */
export function worktreesAround(folder: string): Worktree[] {
  const outer = folder === dirname(folder) ? [] : worktreesAround(dirname(folder))
  return existsSync(join(folder, '.git')) ? [worktreeAt(folder), ...outer] : outer
}

/** What is checked out around a folder: a branch's ref, or else a commit. Empty outside a repository. */
export function checkedOutAt(folder: string): string {
  const [tree] = worktreesAround(folder)
  return (tree && textIfReadable(join(gitFolderOf(tree.path), 'HEAD'))?.trim()) ?? ''
}

/** A folder's counterparts in the other worktrees of its repository, and in the `former` ones that are gone by now. */
export function otherWorktrees(folder: string, former: (repository: string) => string[]): string[] {
  const [own] = worktreesAround(folder)
  if (!own) return []
  const registry = join(own.repository, 'worktrees')
  const linked = (attempt(() => readdirSync(registry)) ?? []).flatMap((name) => {
    const pointer = textIfReadable(join(registry, name, 'gitdir'))?.trim()
    return (pointer && realPath(dirname(resolve(registry, name, pointer)))) || []
  })
  const main = basename(own.repository) === '.git' ? [dirname(own.repository)] : []
  const present = [...main, ...linked].filter((tree) => worktreeAt(tree).repository === own.repository)
  const gone = former(own.repository).filter((tree) => !existsSync(join(tree, '.git')))
  return [...present, ...gone]
    .filter((tree) => tree !== own.path)
    .map((tree) => join(tree, folder.slice(own.path.length)))
}

/** `shop` for both `shop/.git` and the bare `shop.git`. */
const repositoryName = ({ repository }: Worktree) =>
  basename(repository).startsWith('.') ? basename(dirname(repository)) : basename(repository, '.git')

/** What a person calls the project at this root, and its worktree unless that is the main checkout. */
export function namesOf(root: string): { project: string; worktree?: string } {
  const tree = worktreesAround(root).find(({ linked }) => linked)
  if (!tree) return { project: basename(root) || root }
  return {
    project: tree.path === root ? repositoryName(tree) : basename(root),
    worktree: basename(tree.path),
  }
}

/**
 * A project's folder in the worktree that holds `cwd`. A subfolder, a submodule or an unrelated repository
 * is no other worktree, so there the project stays as it is.
 */
export function followIntoWorktree(project: string, cwd: string): string {
  const start = realPath(project) ?? project
  const [home] = worktreesAround(start)
  const tree = worktreesAround(realPath(cwd) ?? cwd).find(({ repository, linked }) =>
    home ? repository === home.repository : linked,
  )
  if (!tree) return start
  const same = join(tree.path, home ? start.slice(home.path.length) : '')
  return existsSync(same) ? same : tree.path
}
