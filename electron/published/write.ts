import { appendFileSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { writeFileSync } from 'atomically'
import type { Addition } from '#shared/protocol/publishing'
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

/** Adds lines to a file of `.planroom` that lacks them, and keeps every byte that it has. */
export function addLines(root: string, { file, lines }: Addition): void {
  const path = unlinkedPath(root, file)
  const before = textIfReadable(path) ?? ''
  if (`\n${before}`.includes(`\n${lines}`)) return
  explained('write', path, () => {
    mkdirSync(join(root, publishedPaths.folder), { recursive: true })
    appendFileSync(path, (before && !before.endsWith('\n') ? '\n' : '') + lines)
  })
}
