import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  mkdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { limits } from '#shared/plan/limits'
import { messageOf } from '#shared/protocol/refusal'
import { attempt, realPath } from '../../project/disk'
import { explained, readPlanFile } from '../../project/text-file'
import { sha256 } from '../sha256'

const statsOf = (path: string) => attempt(() => statSync(path, { bigint: true, throwIfNoEntry: false }))

/** Changes whenever the file does. Empty for a file that is not there. */
export function stampOf(path: string): string {
  const stats = statsOf(path)
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}` : ''
}

/** Stays the same when the file is renamed or written in place. Inode numbers alone are soon used again. */
export function identityOf(path: string): string | null {
  const stats = statsOf(path)
  return stats?.birthtimeNs ? `${stats.ino} ${stats.birthtimeNs}` : null
}

export type Sight = { stamp: string } & (
  | { kind: 'text'; source: string }
  | { kind: 'missing' }
  | { kind: 'unreadable'; message: string }
)

export function lookAt(path: string): Sight {
  const stamp = stampOf(path)
  try {
    return { stamp, kind: 'text', source: readPlanFile(path).source }
  } catch (error) {
    const missing = error instanceof Error && ['ENOENT', 'ENOTDIR'].includes(systemCode(error))
    return missing ? { stamp, kind: 'missing' } : { stamp, kind: 'unreadable', message: messageOf(error) }
  }
}

/** The system's code for an error from `explained`. */
export const systemCode = ({ cause }: Error) =>
  cause instanceof Error && 'code' in cause ? String(cause.code) : ''

const draftOf = (path: string) => join(dirname(path), `.planroom-${sha256(basename(path)).slice(0, 12)}.tmp`)

/** Removes what a host that was killed while saving left beside the plan. */
export const removeDraft = (path: string) => attempt(() => rmSync(draftOf(path), { force: true }))

/**
 * Replaces the file in one step, unless it no longer has this stamp. Other writers take no lock, so the stamp is
 * compared after the slow part, just before the rename. The file's mode, its owner and links to it are kept.
 */
export function saveIfUnchanged(link: string, source: string, stamp: string): boolean {
  if (source.includes('\0'))
    throw new Error('The text holds a NUL character, which a plan cannot. Delete it.')
  if (Buffer.byteLength(source) > limits.planBytes)
    throw new Error(`The text is over the limit of ${Math.round(limits.planBytes / 2 ** 20)} MB. Shorten it.`)
  const path = realPath(link) ?? link
  const draft = draftOf(path)
  return explained('write', path, () => {
    const stats = statSync(path, { throwIfNoEntry: false })
    if (stats) {
      // A rename needs only the folder's permission, and root passes every test of access.
      accessSync(path, constants.W_OK)
      if (!(stats.mode & 0o222)) throw Object.assign(new Error('read-only'), { code: 'EACCES' })
    } else if (stamp) return false
    else mkdirSync(dirname(path), { recursive: true })
    try {
      removeDraft(path)
      writeFileSync(draft, source, { flag: 'wx', flush: true, mode: stats ? 0o600 : 0o666 })
      if (stats) attempt(() => chownSync(draft, stats.uid, stats.gid))
      if (stats) attempt(() => chmodSync(draft, stats.mode))
      if (stampOf(path) !== stamp) return false
      renameSync(draft, path)
      return true
    } finally {
      removeDraft(path)
    }
  })
}
