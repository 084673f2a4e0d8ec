import { native } from '../workspace/host/route'
import type { Feature } from '../workspace/registry/feature'
import { may } from '../workspace/store'

export const notificationsFeature: Feature = {
  actions: [
    {
      id: 'notifications',
      title: 'Notify me when an agent is waiting',
      // The app needs no permission, and there each question would wait for the main process.
      when: () =>
        !native && may('owner') && 'Notification' in window && Notification.permission === 'default',
      run: () => Notification.requestPermission(),
    },
  ],
}
