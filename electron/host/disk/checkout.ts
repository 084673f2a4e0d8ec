import { execFileSync } from 'node:child_process'
import { hash } from 'node:crypto'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { attempt } from '../../project/disk'

const blobId = (text: string) => hash('sha1', `blob ${Buffer.byteLength(text)}\0${text}`)

const isInRepository = (folder: string): boolean =>
  existsSync(join(folder, '.git')) || (folder !== dirname(folder) && isInRepository(dirname(folder)))

/**
 * Whether git put this text in the file: its index names the text, and knew it before the file was written.
 * Git is asked only where things are. `status` and `diff` would run the repository's own filters.
 */
export function isCheckout(path: string, source: string): boolean {
  const folder = dirname(path)
  if (!isInRepository(folder)) return false
  const found = attempt(() => {
    const [index = '', objects = ''] = execFileSync(
      'git',
      ['rev-parse', '--git-path', 'index', '--git-path', 'objects'],
      { cwd: folder, encoding: 'utf8', stdio: 'pipe', timeout: 2000, windowsHide: true },
    ).split('\n')
    const entries = readFileSync(resolve(folder, index))
    return [source, source.replaceAll('\r\n', '\n')].map(blobId).some((id) => {
      const loose = join(resolve(folder, objects), id.slice(0, 2), id.slice(2))
      const addedAt = statSync(loose, { throwIfNoEntry: false })?.mtimeMs ?? 0
      return entries.includes(id, 0, 'hex') && addedAt < statSync(path).mtimeMs
    })
  })
  return found === true
}
