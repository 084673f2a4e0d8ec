import type { CommandArguments, CommandName, CommandResult } from '#shared/protocol/messages'
import type { Person } from '#shared/review/model'
import type { Client } from './client'

export interface CommandContext {
  client: Client
  /** The sender, who is recorded as the author of whatever the command adds. */
  person: Person
  /** The command's id, which a retry repeats, even after a restart of the host. */
  id: string
}

export type Handlers<Names extends CommandName> = {
  [Name in Names]: (
    input: CommandArguments<Name>,
    context: CommandContext,
  ) => CommandResult<Name> | Promise<CommandResult<Name>>
}

/**
 * Stands in for handlers whose code loads with the first of their commands, so that the host starts without it:
 * `{ 'thread.add': threads('thread.add') }`, where `threads = onDemand(load)`.
 */
export function onDemand<Names extends CommandName>(load: () => Promise<Handlers<Names>>) {
  let loading: Promise<Handlers<Names>> | undefined
  return <Name extends Names>(name: Name) =>
    async (input: CommandArguments<Name>, context: CommandContext): Promise<CommandResult<Name>> =>
      await (await (loading ??= load()))[name](input, context)
}
