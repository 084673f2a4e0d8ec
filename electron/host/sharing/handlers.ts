import type { shareCommands } from '#shared/protocol/share'
import type { Handlers } from '../server/client'
import type { Host } from '../host'
import { storedInvites } from './invites'
import type { Sharing } from './sharing'

const started = new WeakMap<Host, Promise<Sharing>>()

/** Loaded on demand: most hosts never share anything. */
function sharingOf(host: Host) {
  const sharing = started.get(host) ?? import('./sharing').then(({ Sharing }) => Sharing.start(host))
  started.set(host, sharing)
  return sharing
}

/** Lets the guests of earlier invites back in after a restart. */
export function resumeInvites(host: Host): void {
  if (storedInvites(host.store).all().length > 0) sharingOf(host).catch(console.error)
}

export const inviteHandlers: Handlers<keyof typeof shareCommands> = {
  'invite.create': async (input, { host, id }) => (await sharingOf(host)).create(id, input),
  'invite.list': async (_input, { host }) => (await sharingOf(host)).list(),
  'invite.revoke': async ({ invite }, { host }) => (await sharingOf(host)).revoke(invite),
}
