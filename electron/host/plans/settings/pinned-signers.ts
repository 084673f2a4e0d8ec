import { join } from 'node:path'
import { textIfReadable } from '../../../project/files/text-file'
import { publishedPaths } from '../../../published/places'
import { sha256 } from '../../../system/sha256'
import type { Store } from '../../store/database'
import { records } from '../../store/records'

/**
 * The lines of `allowed_signers` that each review under way began with, by plan. An agent can write that file too, and
 * could otherwise list keys of its own and sign the approvals that its plan lacks.
 */
export const pinnedSigners = (store: Store) => records(store, 'signers')

/** A line as it is pinned. */
export const lineHash = (line: string) => sha256(line.trim())

export const signerLinesIn = (root: string) => [
  ...new Set(textIfReadable(join(root, publishedPaths.signers))?.split('\n').map(lineHash)),
]
