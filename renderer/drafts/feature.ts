import type { Feature } from '../workspace/registry/feature'
import { draftsIn, draftState } from './drafts'

export const draftsFeature: Feature = {
  onPlanOpen: (plan, { drafts }) => draftState.of(plan).setState({ drafts }),
  carryOver: (from, to) => draftState.of(to).setState({ drafts: draftsIn(from) }),
}
