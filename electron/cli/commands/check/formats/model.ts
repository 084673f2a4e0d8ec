import type { Report } from '#shared/checks/model'
import type { Plan } from '#shared/plan/model'
import type { Position } from '#shared/plan/text'
import type { FoundPlan } from '../../../../project/model'

export interface CheckedPlan extends Report {
  found: FoundPlan
  plan: Plan
  positionAt(offset: number): Position
  /** `--fix` rewrote the file. The report is of the new text. */
  fixed: boolean
}

/** What one `planroom check` came to. */
export interface CheckRun {
  plans: CheckedPlan[]
  /** What could not be opened, read or written, and mistakes in the settings. */
  errors: string[]
  /** How many executed and archived plans were left out. */
  skipped: number
}
