import * as v from 'valibot'
import type { Round } from '../review/model'
import { command, id } from './define'

export const waiters = ['claude', 'gemini', 'codex', 'mcp', 'cli', 'editor'] as const
export type Waiter = (typeof waiters)[number]

/** An agent's wait for a verdict. The queue lists them oldest first. */
export interface Wait {
  id: string
  plan: string
  /** The project's root. */
  root: string
  title: string
  agent: Waiter
  /** "Claude Code". */
  agentName: string
  since: number
  /** `gone`: the agent left before a verdict. `undelivered`: there is a verdict that it never received. */
  state: 'waiting' | 'delivered' | 'gone' | 'undelivered'
  /** What the reviewer should know of how this agent takes a verdict. */
  notice?: string
  /** The verdict's message, to copy when it is undelivered. */
  feedback?: string
}

export interface Answer {
  wait: string
  round: Round
}

export const agentCommands = {
  /** Queues a plan, or takes a wait up again. The `answer` event brings the verdict. */
  'wait.start': command('owner', {
    wait: id,
    path: v.string(),
    cwd: v.string(),
    agent: v.picklist(waiters),
  }).returning<{ plan: string; windows: number }>(),
  'wait.delivered': command('owner', { wait: id }).returning(),
  /** Follows the queue, as a window does: `queue` events come from now on. */
  'queue.follow': command('owner', {}).returning<Wait[]>(),
  /** Takes a wait off the queue, with no verdict. */
  'queue.dismiss': command('owner', { wait: id }).returning(),
}
