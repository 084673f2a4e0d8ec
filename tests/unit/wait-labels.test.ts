import { expect, test } from 'vitest'
import { waitStates } from '../../renderer/workspace/plan/labels'

test('a wait’s labels name its agent only at their start, since names such as “A terminal” begin a sentence', () => {
  const labels = Object.values(waitStates({ agentName: 'A terminal' })).map(([, label]) => label)
  expect(labels).toContain('A terminal is waiting')
  expect(labels.filter((label) => label.includes('A terminal', 1))).toEqual([])
})
