import { copy } from '../ui/clipboard'
import { complain, tell } from '../ui/toasts'
import { connection } from '../workspace/host/connection'
import { shown } from '../workspace/plan/shown'
import type { Feature } from '../workspace/registry/feature'
import { hasPlan, may } from '../workspace/store'
import { FileBanners, OutsideWriteBanner } from './FileBanners'
import { FileState } from './FileState'
import { rescueState } from './state'

export const fileFeature: Feature = {
  actions: [
    { id: 'plan.copy', title: 'Copy the plan’s text', when: hasPlan, run: () => copy(shown().parse().text) },
    {
      id: 'plan.save',
      title: 'Save now',
      key: 'Mod+S',
      when: () => hasPlan() && may('owner'),
      run: () =>
        connection
          .send('plan.save', { plan: shown().id })
          .then(
            ({ state }) => state !== 'saved' && state !== 'saving' && tell('The plan is still not saved.'),
            complain,
          ),
    },
  ],
  items: [
    { slot: 'banners', order: 20, View: FileBanners },
    { slot: 'banners', order: 40, View: OutsideWriteBanner },
    { slot: 'planStatus', order: 10, View: FileState },
  ],
  carryOver(from, to) {
    const { text } = from.getState().parse()
    rescueState.of(to).setState({ rescued: text === to.getState().plan.text ? undefined : text })
  },
  hasUnsentWork: (plan) => rescueState.of(plan).getState().rescued !== undefined,
}
