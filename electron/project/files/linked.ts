import { statSync } from 'node:fs'
import { dirname, extname, join, resolve } from 'node:path'
import { lookup } from 'mrmime'
import { headingNamed, readTarget } from '#shared/plan/markdown/link-targets'
import { headingsOf, readBlocks } from '#shared/plan/markdown/markdown-blocks'
import { positionsIn } from '#shared/plan/text'
import { Refusal } from '#shared/protocol/refusal'
import { resolveInside } from './disk'
import { readBytes, textIfReadable } from './text-file'

export const largestImage = 10 * 2 ** 20
export const imageTooLarge = `This image is larger than the limit of ${largestImage / 2 ** 20} MB.`

/** The real file that a plan's link names. Agents write paths from the plan's folder and from the project's root. */
function fileOf(root: string, plan: string, written: string) {
  const target = readTarget(written)
  if (target.kind !== 'file') throw new Refusal(`${written} is not a file of the project.`)
  const found = [resolve(dirname(plan), target.path), join(root, target.path)]
    .map((path) => resolveInside(root, path))
    .find((candidate) => candidate?.exists && statSync(candidate.path).isFile())
  if (!found) throw new Refusal(`There is no file ${target.path} in the project.`)
  return { ...target, path: found.path }
}

/** Where a link leads: a file inside the project, and the line or heading that the link names. */
export function linkedPlace(root: string, plan: string, written: string): { path: string; line?: number } {
  const { path, line, fragment } = fileOf(root, plan, written)
  const text = fragment && !line ? textIfReadable(path) : undefined
  const heading = text && headingNamed(headingsOf(readBlocks(text), text.length), fragment)
  return { path, line: heading ? positionsIn(text)(heading.range.from).line : line }
}

/** An image inside the project, as a `data:` address. Shown by `<img>`, even an SVG can run and load nothing. */
export function linkedImage(root: string, plan: string, written: string): string {
  const { path } = fileOf(root, plan, written)
  const type = lookup(extname(path))
  if (!type?.startsWith('image/')) throw new Refusal(`${written} is not an image.`)
  if (statSync(path).size > largestImage) throw new Refusal(imageTooLarge)
  return `data:${type};base64,${readBytes(path).toString('base64')}`
}
