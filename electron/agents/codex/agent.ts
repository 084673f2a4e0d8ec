import type { Agent } from '../model'

export const codex: Agent = {
  id: 'codex',
  name: 'Codex',
  // Its session ids all start with the time, so only their ends differ.
  shortSession: (session) => session.slice(-8),
  loadHook: () => import('./hook'),
  setup: { options: ['command'], load: () => import('./gate') },
}
