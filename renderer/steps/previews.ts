import { planSlice } from '../workspace/plan/slice'

/** A step that is about to be asked for, to follow the step with the number `after`. */
export interface StepPreview {
  after: number
  text: string
}

/** The command line sets these as the user types, and the step list shows them in place. */
export const previewState = planSlice<{ previews: StepPreview[] }>({ previews: [] })
