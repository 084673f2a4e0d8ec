import type { reviewCommands } from '#shared/protocol/review'
import type { screenshotCommands } from '#shared/protocol/screenshots'
import { onDemand, type Handlers } from '../server/handlers'
import type { ReviewServices } from './services'

/** These bring the parser, the diff and the Markdown renderer with them, so each loads with its first command. */
export function reviewHandlers(
  services: ReviewServices,
): Handlers<keyof typeof reviewCommands | keyof typeof screenshotCommands> {
  const threads = onDemand(async () => (await import('./threads')).threadHandlers(services))
  const stances = onDemand(async () => (await import('./stances')).stanceHandlers(services))
  const verdicts = onDemand(async () => (await import('./verdicts')).verdictHandlers(services))
  const exporting = onDemand(async () => (await import('./exports')).exportHandlers(services))
  const screenshots = onDemand(async () => (await import('./screenshots')).screenshotHandlers(services))
  return {
    'thread.add': threads('thread.add'),
    'thread.reply': threads('thread.reply'),
    'thread.edit': threads('thread.edit'),
    'thread.set': threads('thread.set'),
    'thread.apply': threads('thread.apply'),
    'screenshot.add': screenshots('screenshot.add'),
    'screenshot.get': screenshots('screenshot.get'),
    'finding.waive': threads('finding.waive'),
    'review.level': threads('review.level'),
    'stance.set': stances('stance.set'),
    'verdict.preview': verdicts('verdict.preview'),
    'verdict.send': verdicts('verdict.send'),
    'verdict.verify': verdicts('verdict.verify'),
    'export.render': exporting('export.render'),
  }
}
