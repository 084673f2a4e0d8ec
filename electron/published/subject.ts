import { unticked } from '#shared/plan/unticked'
import type { Subject } from '#shared/published/tally'
import { partsBelow } from '../project/files/disk'
import { sha256 } from '../system/sha256'

export const subjectOf = (text: string): Subject => ({
  text,
  hash: sha256(text),
  unticked: sha256(unticked(text)),
})

/** A plan's path as a header has it, on any system. */
export const pathInProject = (root: string, path: string) => partsBelow(root, path).join('/').normalize()
