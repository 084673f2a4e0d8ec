import { limits } from '#shared/plan/limits'
import { messageOf } from '#shared/protocol/refusal'
import { stampOf, writePlanFile } from '../../../project/files/plan-file'
import { readPlanFile } from '../../../project/files/text-file'
import { codeOf } from '../../../system/data-folder'

/** What one read of a plan's file found. `stamp` tells later whether the file has changed since. */
export type FileSnapshot = { stamp: string } & (
  | { kind: 'text'; source: string }
  | { kind: 'missing'; source?: never }
  | { kind: 'unreadable'; source?: never; message: string }
)

export function snapshotOf(path: string): FileSnapshot {
  const stamp = stampOf(path)
  try {
    return { stamp, kind: 'text', source: readPlanFile(path).source }
  } catch (error) {
    const missing = error instanceof Error && ['ENOENT', 'ENOTDIR'].includes(codeOf(error.cause))
    return missing ? { stamp, kind: 'missing' } : { stamp, kind: 'unreadable', message: messageOf(error) }
  }
}

/** Refuses a text that could not be read back. Returns false if the file no longer has this stamp. */
export function savePlan(path: string, source: string, stamp: string): boolean {
  if (source.includes('\0'))
    throw new Error('The text holds a NUL character, which a plan cannot. Delete it.')
  if (Buffer.byteLength(source) > limits.planBytes)
    throw new Error(`The text is over the limit of ${Math.round(limits.planBytes / 2 ** 20)} MB. Shorten it.`)
  return writePlanFile(path, source, stamp)
}
