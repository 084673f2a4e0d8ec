import { expect, test } from 'vitest'
import { traitsOf } from '../../../electron/agents/waiters'

test.each([
  ['claude', true, '01234567'],
  ['gemini', true, '01234567'],
  ['codex', false, '89abcdef'],
  ['cli', true, '01234567'],
  ['mcp', false, '01234567'],
  ['editor', false, '01234567'],
  ['an agent that this release does not know', false, '01234567'],
])('a stored wait of %s tells the window what it can do', (agent, takesEditMode, shortSession) =>
  expect(traitsOf({ agent, session: '0123456789abcdef' })).toEqual({ takesEditMode, shortSession }),
)
