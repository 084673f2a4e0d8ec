import { ActionButton } from '../workspace/registry/ActionButton'
import type { Feature } from '../workspace/registry/feature'
import { hasPlan, may } from '../workspace/store'
import { finishReview } from './finish-review'
import './verdict.css'

export const verdictFeature: Feature = {
  actions: [
    {
      id: 'review.finish',
      title: 'Finish the review…',
      key: 'Mod+Shift+Enter',
      when: () => hasPlan() && may('owner'),
      run: () => finishReview(),
    },
  ],
  items: [
    {
      slot: 'header',
      order: 70,
      View: () => (
        <ActionButton action="review.finish" look="primary">
          Finish review
        </ActionButton>
      ),
    },
  ],
}
