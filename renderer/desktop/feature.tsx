import { SquareArrowOutUpRight } from 'lucide-react'
import { complain } from '../ui/toasts'
import { native } from '../workspace/host/route'
import { shown } from '../workspace/plan/shown'
import { ActionButton } from '../workspace/registry/ActionButton'
import type { Feature } from '../workspace/registry/feature'
import { hasPlan } from '../workspace/store'

export const desktopFeature: Feature = {
  actions: [
    {
      id: 'plan.external',
      title: 'Open in my editor',
      key: 'Alt+O',
      when: () => hasPlan() && !!native,
      run: () => native?.openInEditor(shown().entry.path).catch(complain),
    },
  ],
  items: [
    {
      slot: 'header',
      order: 30,
      View: () => <ActionButton action="plan.external" look="quiet" icon={SquareArrowOutUpRight} />,
    },
  ],
  start() {
    if (native) import('./desktop').then(({ joinDesktop }) => native && joinDesktop(native)).catch(complain)
  },
}
