import { closeSync, lstatSync, openSync, readdirSync, readSync } from 'node:fs'
import { join } from 'node:path'
import { normalise } from '#shared/plan/text'
import { messageOf } from '#shared/protocol/refusal'
import { NewerFormat, parseHeader, reviewLimits, type Header } from '#shared/published/header'
import { attempt, realPath } from '../project/files/disk'
import { decodeText, explained, readBytes } from '../project/files/text-file'
import { reviewEnding } from './names'
import { publishedPaths } from './places'

/** A review file whose header is read. Nothing in it is verified. */
export interface ReviewFile {
  name: string
  header: Header
  bytes(): Buffer
  /** All of it, with LF line ends. */
  read(): string
}

/** `problem` completes "The file …". */
export interface UnreadableFile {
  name: string
  problem: string
  /** A later release may be able to read it. */
  newer?: boolean
}

export const isReadable = (file: ReviewFile | UnreadableFile) => 'header' in file

/** A path of the project that no link leads away from. A repository could otherwise have any file read or written. */
export function unlinkedPath(root: string, name: string): string {
  const path = join(root, name)
  for (const each of [join(root, publishedPaths.folder), path])
    if (attempt(() => lstatSync(each))?.isSymbolicLink())
      throw new Error(
        `${each} is a symbolic link, which Planroom does not follow here. Put the thing itself there.`,
      )
  return path
}

export function reviewNames(root: string): string[] {
  const folder = unlinkedPath(root, publishedPaths.reviews)
  if (!realPath(folder)) return []
  const names = explained('list', folder, () => readdirSync(folder)).filter((name) =>
    name.endsWith(reviewEnding),
  )
  if (names.length > reviewLimits.files)
    throw new Error(
      `${folder} has more than ${reviewLimits.files} review files, so none was read. Delete those of finished plans.`,
    )
  return names.sort()
}

function described(name: string, size: number, start: () => Buffer, whole: () => Buffer) {
  try {
    if (size > reviewLimits.fileBytes)
      throw new Error(`is larger than ${reviewLimits.fileBytes / 2 ** 20} MB`)
    const bytes = start()
    const blank = bytes.indexOf(bytes[bytes.indexOf('\n') - 1] === 0x0d ? '\n\r\n' : '\n\n')
    const header = parseHeader(normalise(bytes.toString('utf8', 0, blank === -1 ? undefined : blank + 3)))
    return { name, header, bytes: whole, read: () => normalise(decodeText('It', whole())) }
  } catch (error) {
    return { name, problem: messageOf(error), newer: error instanceof NewerFormat }
  }
}

const headerBuffer = Buffer.allocUnsafe(reviewLimits.headerBytes)

function startOf(path: string): Buffer {
  const descriptor = attempt(() => openSync(path, 'r'))
  if (descriptor === undefined) throw new Error('cannot be opened')
  try {
    return headerBuffer.subarray(0, readSync(descriptor, headerBuffer))
  } finally {
    closeSync(descriptor)
  }
}

/** Reads only the start of a file that `reviewNames` gave. */
export function reviewFileIn(root: string, name: string): ReviewFile | UnreadableFile {
  const path = join(root, publishedPaths.reviews, name)
  const stats = attempt(() => lstatSync(path))
  if (!stats?.isFile()) return { name, problem: 'is a link or a folder' }
  return described(
    name,
    stats.size,
    () => startOf(path),
    () => readBytes(path),
  )
}

export const reviewFileFrom = (name: string, bytes: Buffer): ReviewFile | UnreadableFile =>
  described(
    name,
    bytes.length,
    () => bytes.subarray(0, reviewLimits.headerBytes),
    () => bytes,
  )
