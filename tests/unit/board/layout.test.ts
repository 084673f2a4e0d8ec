import { expect, test } from 'vitest'
import { card, layOut } from '../../../renderer/board/layout'

const plan = (id, effectiveWave, ...needs) => ({
  id,
  path: id,
  effectiveWave,
  dependsOn: needs.map((need) => ({ id: need, line: 1 })),
})
const idsOf = ({ columns }) => columns.map(({ wave, nodes }) => [wave, ...nodes.map((node) => node.plan.id)])

test('waves are in numeric order, and plans that can never run come last', () => {
  const plans = [plan('loop', undefined, 'loop'), plan('ten', 10), plan('two', 2), plan('zero', 0)]
  expect(idsOf(layOut(plans))).toEqual([
    [0, 'zero'],
    [2, 'two'],
    [10, 'ten'],
    [undefined, 'loop'],
  ])
})

test('a plan stands beside what it waits for', () => {
  const plans = [plan('a', 1), plan('b', 1), plan('c', 2, 'b'), plan('d', 2, 'a')]
  expect(idsOf(layOut(plans))).toEqual([
    [1, 'a', 'b'],
    [2, 'd', 'c'],
  ])
})

test('an edge that skips a wave passes between the cards, and one to another phase is not drawn', () => {
  const plans = [plan('a', 1, 'earlier'), plan('b', 2, 'a'), plan('c', 2, 'a'), plan('d', 3, 'a', 'b')]
  const { columns, edges } = layOut(plans)
  expect(edges.map(({ from, to }) => from.plan.id + to.plan.id)).toEqual(['ab', 'ac', 'ad', 'bd'])
  const lane = Number(/ (\d+)H/.exec(edges[2].path)[1])
  const [upper, lower] = columns[1].nodes
  expect(lane).toBeGreaterThan(upper.y + card.height)
  expect(lane).toBeLessThan(lower.y)
})
