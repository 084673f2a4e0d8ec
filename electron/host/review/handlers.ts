import type { CommandArguments, CommandName, CommandResult } from '#shared/protocol/messages'
import type { reviewCommands } from '#shared/protocol/review'
import type { CommandContext, Handlers } from '../server/client'

/** These handlers bring the parser, the diff and the Markdown renderer with them, which the host starts without. */
function onDemand<Names extends CommandName>(load: () => Promise<{ handlers: Handlers<Names> }>) {
  return <Name extends Names>(name: Name) =>
    async (input: CommandArguments<Name>, context: CommandContext): Promise<CommandResult<Name>> =>
      await (await load()).handlers[name](input, context)
}

const threads = onDemand(() => import('./threads'))
const stances = onDemand(() => import('./stances'))
const verdicts = onDemand(() => import('./verdicts'))
const exporting = onDemand(() => import('./exports'))

export const reviewHandlers: Handlers<keyof typeof reviewCommands> = {
  'thread.add': threads('thread.add'),
  'thread.reply': threads('thread.reply'),
  'thread.edit': threads('thread.edit'),
  'thread.set': threads('thread.set'),
  'thread.apply': threads('thread.apply'),
  'finding.waive': threads('finding.waive'),
  'review.level': threads('review.level'),
  'stance.set': stances('stance.set'),
  'verdict.preview': verdicts('verdict.preview'),
  'verdict.send': verdicts('verdict.send'),
  'verdict.verify': verdicts('verdict.verify'),
  'export.render': exporting('export.render'),
}
