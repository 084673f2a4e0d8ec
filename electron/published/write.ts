import { appendFileSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { writeFileSync } from 'atomically'
import { explained, textIfReadable } from '../project/files/text-file'
import { unlinkedPath } from './files'
import { publishedPaths } from './places'

export function writeReview(root: string, name: string, content: string): void {
  const folder = unlinkedPath(root, publishedPaths.reviews)
  const path = unlinkedPath(root, join(publishedPaths.reviews, name))
  explained('write', path, () => {
    mkdirSync(folder, { recursive: true })
    writeFileSync(path, content)
  })
}

/** Keeps every byte that the list has. */
export function addSigner(root: string, lines: string): void {
  const path = unlinkedPath(root, publishedPaths.signers)
  const before = textIfReadable(path) ?? ''
  if (before.includes(lines)) return
  explained('write', path, () => {
    mkdirSync(join(root, publishedPaths.folder), { recursive: true })
    appendFileSync(path, (before && !before.endsWith('\n') ? '\n' : '') + lines)
  })
}
