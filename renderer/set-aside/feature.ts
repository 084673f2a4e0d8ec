import type { Feature } from '../workspace/registry/feature'
import { hasPlan, may } from '../workspace/store'
import { settle, shownPassages } from './set-aside'
import { SetAsideNotice } from './SetAsideNotice'

const when = () => hasPlan() && may('edit') && shownPassages().length > 0

export const setAsideFeature: Feature = {
  actions: [
    {
      id: 'aside.back',
      title: 'Put back what a write removed',
      key: 'Alt+K',
      when,
      run: () => settle('put-back', shownPassages()),
    },
    {
      id: 'aside.go',
      title: 'Let go of what a write removed',
      key: 'Alt+L',
      when,
      run: () => settle('let-go', shownPassages()),
    },
  ],
  items: [{ slot: 'banners', order: 30, View: SetAsideNotice }],
}
