import { realPath } from '../project/files/disk'
import { dataPath } from './data-folder'
import { sha256 } from './sha256'

/** Where the latest long message about a plan goes, for an agent that has no folder of its own to read from. */
export const messageFileOf = (plan: string) =>
  dataPath('verdicts', `${sha256(realPath(plan) ?? plan).slice(0, 12)}.md`)
