import * as v from 'valibot'
import { command, id, words } from './define'

const guestRoles = ['view', 'comment', 'edit'] as const
export type GuestRole = (typeof guestRoles)[number]

export interface Invite {
  id: string
  link: string
  role: GuestRole
  /** The ids of the plans that it shares. */
  plans: string[]
  expires: number
  /** The relay's address. With none, the link is for the local network. */
  relay?: string
  /** Why guests cannot come in right now. */
  problem?: string
}

const maxInviteHours = 24 * 30

export const shareCommands = {
  'invite.create': command('owner', {
    plans: v.pipe(v.array(id), v.nonEmpty()),
    role: v.optional(v.picklist(guestRoles), 'comment'),
    hours: v.optional(
      v.pipe(
        v.number(),
        v.gtValue(0, 'An invite must last longer than that.'),
        v.maxValue(maxInviteHours, 'An invite can last 30 days at most.'),
      ),
      24,
    ),
    /** With no token, the one last used for this relay. */
    relay: v.optional(v.object({ url: words, token: v.optional(words) })),
    /** Keeps the host running until the invite ends, even with no window and no guest. */
    keepHost: v.optional(v.boolean(), false),
  }).returning<Invite>(),
  /** The live invites, and the relays that were used before, the latest first. */
  'invite.list': command('owner', {}).returning<{ invites: Invite[]; relays: string[] }>(),
  'invite.revoke': command('owner', { invite: id }).returning(),
}
