import type { Round } from '#shared/review/model'
import { planSlice } from '../workspace/plan/slice'
import type { ChangeRow, Flag } from './round-rows'

/** Two entries of the history. With no `to`, the present text. */
export interface Span {
  from: number
  to?: number
}

export interface Comparison {
  rows: ChangeRow[]
  /** The round that it starts from. */
  round?: Round
  /** What became of that round's threads, by id. Absent until the agent has written the plan or sent it again. */
  flags?: Map<string, Flag | undefined>
}

export interface ComparisonState {
  /** The present text against the last round's. */
  sinceRound?: Comparison
  /** Two texts that the user chose to compare instead. */
  span?: Span
  /** The comparison of `span`, once it has been made. */
  chosen?: Comparison & { span: Span }
  /** Why the latest comparison could not be made. */
  comparingFailed?: string
  /** The key of the selected row. */
  activeChange?: string
}

export const comparisonState = planSlice<ComparisonState>({})
