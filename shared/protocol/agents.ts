import * as v from 'valibot'
import type { Round } from '../review/model'
import { command, id, words } from './define'

export const waiters = ['claude', 'gemini', 'codex', 'mcp', 'cli', 'editor'] as const
export type Waiter = (typeof waiters)[number]

export const waiterNames: Record<Waiter, string> = {
  claude: 'Claude Code',
  gemini: 'Gemini CLI',
  codex: 'Codex',
  mcp: 'An MCP client',
  cli: 'The command line',
  editor: 'Your agent',
}

/** An agent's wait for a verdict. The queue lists them oldest first. */
export interface Wait {
  id: string
  plan: string
  /** The plan's real path. */
  path: string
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

export type Outcome =
  | { kind: 'verdict'; round: Round }
  /** The plan has blockers, and goes back before a person is asked. */
  | { kind: 'bounced'; feedback: string }
  /** The wait is over, and nothing was decided. */
  | { kind: 'ended'; reason: string }

export interface Answer {
  wait: string
  outcome: Outcome
}

const agent = v.picklist(waiters)

export const agentCommands = {
  /** Queues a plan, or takes a wait up again. The `answer` event brings the outcome, maybe ahead of the result. */
  'wait.start': command('owner', {
    wait: id,
    path: v.string(),
    cwd: v.string(),
    agent,
    agentName: v.optional(id),
    /** The agent's conversation. It waits for one plan at a time, so a new wait ends its earlier one. */
    session: v.optional(id),
    notice: v.optional(words),
    /** The sender could start the app. */
    display: v.optional(v.boolean(), false),
  }).returning<{
    plan: string
    root: string
    /** No window follows the queue, or is on its way. */
    unattended: boolean
  }>(),
  'wait.delivered': command('owner', { wait: id }).returning(),
  /** The agent has left plan mode. Returns the approval that released it, unless its own terminal did. */
  'wait.finish': command('owner', { agent, session: id }).returning<{ approval?: Round }>(),
  /** Follows the queue, as a window does: `queue` events come from now on. */
  'queue.follow': command('owner', {}).returning<Wait[]>(),
  /** Takes a wait off the queue, with no verdict. */
  'queue.dismiss': command('owner', { wait: id }).returning(),
}
