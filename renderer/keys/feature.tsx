import { onDemand } from '../ui/on-demand'
import { ActionButton } from '../workspace/registry/ActionButton'
import type { Feature } from '../workspace/registry/feature'
import { showDialog } from '../workspace/store'
import './keys.css'

const KeySheet = onDemand(() => import('./KeySheet').then((module) => module.KeySheet))

export const keysFeature: Feature = {
  actions: [{ id: 'keys', title: 'Show the keys', key: '?', run: () => showDialog(<KeySheet />) }],
  items: [
    {
      slot: 'status',
      order: 50,
      View: () => (
        <ActionButton action="keys" className="detail" look="quiet" shortcut="?">
          Keys
        </ActionButton>
      ),
    },
  ],
}
