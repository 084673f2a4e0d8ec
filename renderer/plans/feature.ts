import { native } from '../workspace/host/route'
import { chooseAndOpen } from '../workspace/navigation'
import type { Feature } from '../workspace/registry/feature'
import { PlanList } from './PlanList'
import { Progress } from './Progress'

export const plansFeature: Feature = {
  actions: [
    {
      id: 'plans.find',
      title: 'Find a plan',
      key: 'Mod+P',
      run: () => document.getElementById('plan-filter')?.focus(),
    },
    {
      id: 'open.folder',
      title: 'Open a folder…',
      key: 'Mod+O',
      when: () => !!native,
      run: () => chooseAndOpen('folder'),
    },
    {
      id: 'open.file',
      title: 'Open a file…',
      key: 'Mod+Shift+O',
      when: () => !!native,
      run: () => chooseAndOpen('file'),
    },
  ],
  items: [
    { slot: 'sidebar', order: 10, View: PlanList },
    { slot: 'status', order: 10, View: Progress },
  ],
}
