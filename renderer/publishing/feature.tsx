import { onDemand } from '../ui/on-demand'
import { usePlan } from '../workspace/plan/shown'
import { ActionButton } from '../workspace/registry/ActionButton'
import type { Feature } from '../workspace/registry/feature'
import { hasPlan, may, showDialog } from '../workspace/store'

const PublishDialog = onDemand(() => import('./PublishDialog').then((module) => module.PublishDialog))
const Published = onDemand(() => import('./Published').then((module) => module.Published))

/** A project that publishes nothing shows nothing of it, but for the entry in the palette and the menu. */
const usePublishing = () => usePlan(({ entry }) => !!entry.published)

export const publishingFeature: Feature = {
  actions: [
    {
      id: 'publish',
      title: 'Publish your review…',
      key: 'Alt+U',
      when: () => hasPlan() && may('owner'),
      run: () => showDialog(<PublishDialog />),
    },
  ],
  items: [
    {
      slot: 'header',
      order: 55,
      View: () => usePublishing() && <ActionButton action="publish">Publish</ActionButton>,
    },
    { slot: 'banners', order: 85, View: () => usePublishing() && <Published /> },
  ],
}
