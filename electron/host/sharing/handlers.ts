import type { shareCommands } from '#shared/protocol/share'
import type { Handlers } from '../server/handlers'
import type { SharingOnDemand } from './on-demand'

export const inviteHandlers = (
  sharing: Pick<SharingOnDemand, 'get'>,
): Handlers<keyof typeof shareCommands> => ({
  'invite.create': async (input, { id }) => (await sharing.get()).create(id, input),
  'invite.list': async () => (await sharing.get()).list(),
  'invite.revoke': async ({ invite }) => (await sharing.get()).revoke(invite),
})
