import type { Plan } from '../plan/model'
import type { CheckSettings } from './model'

/** A file beside the plans. Rules cache what they read from it by the identity of this object. */
export interface Neighbour {
  path: string
  text: string
}

export type NeighbourKind =
  | 'roadmap'
  | 'requirements'
  | 'config'
  | 'context'
  | 'research'
  | 'validation'
  | 'patterns'
  | 'claude'

export interface Sibling {
  path: string
  /** The file's name: `04-02-PLAN.md`. */
  name: string
  /** It has a SUMMARY. */
  executed: boolean
  /** Absent when the file is not readable text. */
  plan(): Plan | undefined
}

/** A new object whenever one of the phase's plans or neighbours changes, so rules can cache by its identity. */
export interface PhaseFacts {
  /** The phase folder's name: `04-checkout`. */
  name: string
  /** A quick task has no roadmap entry and no phase fields. */
  quick: boolean
  /** All of the phase's plans in id order, the checked one among them. */
  plans: Sibling[]
  /** The phase's own file, or else that of its planning root or archive. Read on first use. */
  neighbour(kind: NeighbourKind): Neighbour | undefined
  /** The other phases' plan file names and CONTEXT files, for references that leave the phase. */
  otherPhases(): { name: string; plans: string[]; context(): Neighbour | undefined }[]
}

/** What rules may know of the world. All of it is read lazily, and only from inside the project. */
export interface Facts {
  path: string
  /** The plan has run or is archived, so the source tree no longer shows what it started from. */
  past: boolean
  settings: CheckSettings
  phase?: PhaseFacts
  /** Absent when the project holds plans but no source. */
  tree?: {
    /** `undefined` for a path that leaves the project. */
    has(relativePath: string): boolean | undefined
  }
}
