import * as v from 'valibot'
import { command, id, words } from './define'

const guestRoles = ['view', 'comment', 'edit'] as const
export type GuestRole = (typeof guestRoles)[number]

export interface Invite {
  id: string
  link: string
  role: GuestRole
  /** Whom it is for. No two invites have the same, and guests never see it. */
  label: string
  /** The names of those who have come by it. */
  guests: string[]
  /** Its guests also read the history, rounds and threads from before it was made. */
  history: boolean
  /** The files whose code its guests may read. Absent if it shares no code. */
  files?: string[]
  /** The ids of the plans that it shares. */
  plans: string[]
  /** Where those are or were. A link stays live when its plan's file is deleted, or comes to hold another plan. */
  paths: string[]
  /** The file of one of them holds another plan by now, which its guests do not get. */
  parked: boolean
  expires: number
  /** The relay's address. With none, the link is for the local network. */
  relay?: string
  /** Why guests cannot come in right now. With one, the link is not live. */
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
    label: v.optional(
      v.pipe(v.string(), v.trim(), v.maxLength(60, 'A label can have 60 characters at most.')),
    ),
    history: v.optional(v.boolean(), false),
    /** Shares the tracked files that the plans name now. */
    code: v.optional(v.boolean(), false),
    /** With no token, the one last used for this relay. */
    relay: v.optional(v.object({ url: words, token: v.optional(words) })),
    /** Keeps the host running until the invite ends, even with no window and no guest. */
    keepHost: v.optional(v.boolean(), false),
  }).returning<Invite>(),
  /** The invites that have not ended, and the relays that were used before, the latest first. */
  'invite.list': command('owner', {}).returning<{ invites: Invite[]; relays: string[] }>(),
  'invite.revoke': command('owner', { invite: id }).returning(),
}
