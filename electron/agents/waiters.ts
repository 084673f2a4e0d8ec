import type { Wait } from '#shared/protocol/agents'
import type { Waiter } from './model'
import { agentsWith } from './registry'

/** The agents that wait through a hook, then the ways to wait that are open to any agent. */
export const waiters: Waiter[] = [
  ...agentsWith('loadHook'),
  { id: 'mcp', name: 'An MCP client' },
  { id: 'cli', name: 'A terminal', takesEditMode: true },
  { id: 'editor', name: 'Your agent' },
]

export type WaiterTraits = Pick<Wait, 'takesEditMode' | 'shortSession'>

/** What the window needs to know of a wait's agent. It is not stored, so waits of earlier releases get it too. */
export function traitsOf({ agent, session }: Pick<Wait, 'agent' | 'session'>): WaiterTraits {
  const waiter = waiters.find(({ id }) => id === agent)
  return {
    takesEditMode: waiter?.takesEditMode ?? false,
    shortSession: session && (waiter?.shortSession?.(session) ?? session.slice(0, 8)),
  }
}
