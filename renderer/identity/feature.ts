import type { Feature } from '../workspace/registry/feature'
import { hasPlan, may } from '../workspace/store'
import { forgetPlan } from './forget'
import { ParkedBanner } from './ParkedBanner'

export const identityFeature: Feature = {
  actions: [
    { id: 'plan.forget', title: 'Forget this plan…', when: () => hasPlan() && may('owner'), run: forgetPlan },
  ],
  items: [{ slot: 'banners', order: 10, View: ParkedBanner }],
}
