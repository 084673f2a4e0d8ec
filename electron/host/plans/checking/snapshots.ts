import { planPlaces } from '../../../agents/plan-places'
import { openSource } from '../../../source/open'
import type { Snapshot } from '../../../source/snapshot'
import { Stamps } from '../../../source/stamps'

/** A project's code, and a number that is new whenever the code is read anew. It is 0 while the project has none. */
interface Version {
  source?: Snapshot
  version: number
}

const latest = new Map<string, Version & { stamps: Stamps }>()
let versions = 0

/** The project's code, which all jobs of the code thread share until something that they looked at has changed. */
export function currentCode(root: string): Version {
  const known = latest.get(root)
  if (known && !known.stamps.changed) return known
  latest.delete(root)
  const stamps = new Stamps(root)
  const source = openSource(root, planPlaces, stamps)
  if (!source) return { version: 0 }
  const fresh = { source, stamps, version: ++versions }
  latest.set(root, fresh)
  return fresh
}

export const forgetCode = (root: string) => void latest.delete(root)
