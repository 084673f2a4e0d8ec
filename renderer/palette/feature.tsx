import { onDemand } from '../ui/on-demand'
import { ActionButton } from '../workspace/registry/ActionButton'
import type { Feature } from '../workspace/registry/feature'
import { ownsProject, showDialog } from '../workspace/store'

const Palette = onDemand(() => import('./Palette').then((module) => module.Palette))
const Search = onDemand(() => import('./Search').then((module) => module.Search))

export const paletteFeature: Feature = {
  actions: [
    { id: 'palette', title: 'Run a command…', key: 'Mod+K', run: () => showDialog(<Palette />) },
    {
      id: 'search',
      title: 'Search all plans…',
      key: 'Mod+Shift+F',
      when: ownsProject,
      run: () => showDialog(<Search />),
    },
  ],
  items: [
    {
      slot: 'status',
      order: 40,
      View: () => (
        <ActionButton action="palette" look="quiet" shortcut="Mod+K">
          Commands
        </ActionButton>
      ),
    },
  ],
}
