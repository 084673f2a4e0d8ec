import { planSlice } from '../workspace/plan/slice'

interface Writing {
  /** The field of the draft that the composer shows. */
  composing?: string
  /** The reply or edit that is being written in a thread. */
  writing?: { thread: string; field: string }
}

export const writingState = planSlice<Writing>({})
