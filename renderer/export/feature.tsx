import { onDemand } from '../ui/on-demand'
import { ActionButton } from '../workspace/registry/ActionButton'
import type { Feature } from '../workspace/registry/feature'
import { hasPlan, may, showDialog } from '../workspace/store'

const ExportDialog = onDemand(() => import('./ExportDialog').then((module) => module.ExportDialog))

export const exportFeature: Feature = {
  actions: [
    {
      id: 'export',
      title: 'Export…',
      key: 'Alt+X',
      when: () => hasPlan() && may('owner'),
      run: () => showDialog(<ExportDialog />),
    },
  ],
  items: [{ slot: 'header', order: 60, View: () => <ActionButton action="export">Export</ActionButton> }],
}
