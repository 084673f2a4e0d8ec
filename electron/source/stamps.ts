import { existsSync, readdirSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { attempt } from '../project/files/disk'
import { gitFolderOf } from '../project/finding/worktrees'
import { repositoryOf } from './ignoring'
import type { Place } from './read'

/** Changes when the file is written, replaced, removed or made. */
function stampOf(path: string): string {
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }))
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : ''
}

/** Hidden names are left out: editors, and Planroom itself, keep temporary files beside the ones that they save. */
const namesIn = (folder: string) =>
  attempt(() =>
    readdirSync(folder)
      .filter((name) => !name.startsWith('.'))
      .sort()
      .join('/'),
  )

/** Notes the state of the files that answers were taken from, to tell later whether the answers still hold. */
export class Stamps {
  readonly #root: string
  /** By full path. */
  readonly #files = new Map<string, string>()
  readonly #hidden = new Map<string, boolean>()
  readonly #folders = new Map<string, { stamp: string; names?: string }>()

  constructor(root: string) {
    this.#root = root
    this.noteFile('.gitignore')
    const top = repositoryOf(root)
    // A switch of branch rewrites `HEAD`. A commit, a pull or a reset adds to its log.
    if (top) for (const name of ['HEAD', 'logs/HEAD']) this.#note(join(gitFolderOf(top), name))
  }

  /** Call it before the file is read, so that no write goes unnoticed. */
  noteFile(path: string): void {
    this.#note(join(this.#root, path))
  }

  /** Notes what the folders above a place hold, which shows when it or a file beside it comes or goes. */
  notePlace({ path }: Place): void {
    // The folders' names leave out hidden ones.
    if (/(?:^|\/)\./.test(path)) this.#hidden.set(join(this.#root, path), existsSync(join(this.#root, path)))
    for (let above = path; above !== (above = dirname(above));) {
      const folder = join(this.#root, above)
      if (this.#folders.has(folder)) return
      this.#folders.set(folder, { stamp: stampOf(folder), names: namesIn(folder) })
    }
  }

  get changed(): boolean {
    for (const [path, stamp] of this.#files) if (stampOf(path) !== stamp) return true
    for (const [path, existed] of this.#hidden) if (existsSync(path) !== existed) return true
    for (const [folder, known] of this.#folders) {
      // Saving a plan replaces its file, which stamps the folder and leaves the same names.
      if (known.stamp === (known.stamp = stampOf(folder))) continue
      if (namesIn(folder) !== known.names) return true
    }
    return false
  }

  #note(path: string) {
    if (!this.#files.has(path)) this.#files.set(path, stampOf(path))
  }
}
