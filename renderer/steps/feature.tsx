import { useLayout } from '../workspace/layout'
import { usePlan } from '../workspace/plan/shown'
import type { Feature } from '../workspace/registry/feature'
import { onSelected } from '../workspace/registry/item-actions'
import { TabCount } from '../workspace/registry/TabCount'
import { may } from '../workspace/store'
import { selectedStep, stepActions } from './actions'
import { StepsPanel } from './StepsPanel'

const Count = () => <TabCount count={usePlan(({ plan }) => plan.steps.length)} />

export const stepsFeature: Feature = {
  actions: [
    {
      id: 'steps.mode',
      title: 'Switch between Suggest and Edit',
      key: 'Alt+M',
      when: () => may('edit'),
      run: () =>
        useLayout.setState(({ stepMode }) => ({ stepMode: stepMode === 'edit' ? 'suggest' : 'edit' })),
    },
    ...onSelected('steps', selectedStep, stepActions),
  ],
  panels: [{ id: 'steps', title: 'Steps', order: 10, View: StepsPanel, Count }],
}
