import { showWait } from '../workspace/navigation'
import type { Feature } from '../workspace/registry/feature'
import { AgentAway } from './AgentAway'
import { catchUp, followArrivals, nextWait } from './queue'

export const queueFeature: Feature = {
  actions: [
    {
      id: 'queue.next',
      title: 'Go to the next waiting plan',
      key: 'Alt+W',
      when: () => !!nextWait(),
      run() {
        const wait = nextWait()
        return wait && showWait(wait)
      },
    },
  ],
  items: [{ slot: 'banners', order: 50, View: AgentAway }],
  start: followArrivals,
  onOwnerConnected: catchUp,
}
