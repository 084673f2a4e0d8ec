import { onDemand } from '../ui/on-demand'
import type { Feature } from '../workspace/registry/feature'
import { hasPlan } from '../workspace/store'
import { followReading, reading } from './reading'

const Outline = onDemand(
  () => import('./Outline').then((module) => module.Outline),
  () => null,
)

const WhenWanted = () => reading.useValue(({ long, asked }) => long || asked) && <Outline />

export const outlineFeature: Feature = {
  actions: [
    {
      id: 'outline',
      title: 'Go to a heading or task',
      key: 'Alt+G',
      when: hasPlan,
      run: () => reading.set({ asked: true }),
    },
  ],
  items: [{ slot: 'editor', order: 15, View: WhenWanted }],
  editorExtension: followReading,
}
