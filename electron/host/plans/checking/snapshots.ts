import { planPlaces } from '../../../agents/plan-places'
import { openSource } from '../../../source/open'
import type { Snapshot } from '../../../source/snapshot'
import { Stamps } from '../../../source/stamps'

/** A project's code, and a number that is new whenever the code is read anew. It is 0 while the project has none. */
interface Version {
  source?: Snapshot
  version: number
}

interface Kept extends Version {
  stamps: Stamps
  readAt: number
  lifeMs: number
}

/** Stamps cover only what was looked at. A new caller can be in any file, so the code is also read anew now and then. */
const shortestLifeMs = 10_000
/** A snapshot lives this many times as long as a check of it took, which bounds the cost to a large project. */
const lifeFactor = 200

const latest = new Map<string, Kept>()
let versions = 0

/** The project's code, which all jobs of the code thread share until it is old, or something that they looked at has changed. */
export function currentCode(root: string): Version {
  const known = latest.get(root)
  if (known && performance.now() - known.readAt < known.lifeMs && !known.stamps.changed) return known
  latest.delete(root)
  const stamps = new Stamps(root)
  const source = openSource(root, planPlaces, stamps)
  if (!source) return { version: 0 }
  const fresh = { source, stamps, version: ++versions, readAt: performance.now(), lifeMs: shortestLifeMs }
  latest.set(root, fresh)
  return fresh
}

export function noteCheck(root: string, tookMs: number): void {
  const known = latest.get(root)
  if (known) known.lifeMs = Math.max(known.lifeMs, tookMs * lifeFactor)
}

export const forgetCode = (root: string) => void latest.delete(root)
