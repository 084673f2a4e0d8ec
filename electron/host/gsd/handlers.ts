import type { Handlers } from '../server/handlers'
import type { GsdServices } from './feedback'

export const gsdHandlers = (services: GsdServices): Handlers<'gsd.feedback'> => ({
  'gsd.feedback': async ({ path, format }) =>
    (await import('./feedback')).gsdFeedback(services, path, format),
})
