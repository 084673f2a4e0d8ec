import type { CheckSettings } from '#shared/checks/model'
import type { Dialect } from '#shared/plan/model'

/** What is known of a plan from the folder listing alone. */
export interface FoundPlan {
  /** Its real path. */
  path: string
  /** What to call it before its title is read: `04-02`, `rate-limiting`, or a track's folder. */
  label: string
  /** The heading that it is listed under: `Phase 4 · checkout`, `docs/plans`, `Gemini CLI`. */
  group: string
  /** The folder of its GSD phase. */
  phase?: string
  quick?: boolean
  stage: 'live' | 'executed' | 'archived'
  /** The path of its SUMMARY. */
  summary?: string
  dialect?: Dialect
}

/** `.planroom.yml`, with defaults filled in. */
export interface ProjectSettings extends CheckSettings {
  /** More plan folders, as real paths inside the project. */
  folders: string[]
  /** How many people must approve, the owner included. */
  approvals: number
}
