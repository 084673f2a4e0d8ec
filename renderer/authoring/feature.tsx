import { onDemand } from '../ui/on-demand'
import type { Feature } from '../workspace/registry/feature'
import { ownsProject, showDialog } from '../workspace/store'

const NewPlanDialog = onDemand(() => import('./NewPlanDialog').then((module) => module.NewPlanDialog))

export const authoringFeature: Feature = {
  actions: [
    {
      id: 'open.new',
      title: 'New plan…',
      key: 'Mod+N',
      when: ownsProject,
      run: () => showDialog(<NewPlanDialog />),
    },
  ],
}
