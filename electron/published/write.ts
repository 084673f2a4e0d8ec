import { appendFileSync, mkdirSync } from 'node:fs'
import { join, posix } from 'node:path'
import { writeFileSync } from 'atomically'
import type { Header } from '#shared/published/header'
import { explained, textIfReadable } from '../project/files/text-file'
import { unlinkedPath } from './files'
import { publishedPaths, reviewEnding } from './places'

const slug = (words: string) =>
  words
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, 40)
    .replace(/^-|-$/g, '')

/** For people to find their way by. It starts with the day, so it is never a name that Windows reserves. */
export function reviewName({ date, plan, signer, position }: Header, id: string): string {
  const about = [date.slice(0, 10), slug(posix.parse(plan).name), slug(signer.split('@')[0] ?? '')]
  return `${about.filter(Boolean).join('-')}.${position}.${id}${reviewEnding}`
}

/** The id that a file's name gives. It serves to find a file, and proves nothing. */
export const idInName = (name: string) => name.split('.').at(-2) ?? ''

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
