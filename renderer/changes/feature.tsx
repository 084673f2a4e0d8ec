import { changeRows, stepThroughChanges } from '../rounds/comparing'
import { comparisonState } from '../rounds/state'
import { onDemand } from '../ui/on-demand'
import type { Feature } from '../workspace/registry/feature'
import { TabCount } from '../workspace/registry/TabCount'
import { hasPlan } from '../workspace/store'
import { RoundBanner } from './RoundBanner'
import './changes.css'

const ChangesPanel = onDemand(() => import('./ChangesPanel').then((module) => module.ChangesPanel))

const Count = () => <TabCount count={comparisonState.useValue(changeRows).length} />

export const changesFeature: Feature = {
  actions: [
    {
      id: 'changes.next',
      title: 'Go to the next change',
      key: 'Alt+N',
      when: hasPlan,
      run: () => stepThroughChanges(1),
    },
    {
      id: 'changes.previous',
      title: 'Go to the previous change',
      key: 'Alt+P',
      when: hasPlan,
      run: () => stepThroughChanges(-1),
    },
  ],
  items: [{ slot: 'banners', order: 70, View: RoundBanner }],
  panels: [{ id: 'changes', title: 'Changes', order: 40, View: ChangesPanel, Count, keysOf: 'threads' }],
}
