import type { Feature } from '../workspace/registry/feature'
import { watchComparisons } from './comparing'

export const roundsFeature: Feature = {
  onPlanOpen: watchComparisons,
}
