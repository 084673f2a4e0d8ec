import { planSlice } from '../workspace/plan/slice'

/** `rescued` is the text that was on the screen when the host came back without this plan's history. */
export const rescueState = planSlice<{ rescued?: string }>({})
