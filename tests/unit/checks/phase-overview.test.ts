import { expect, it } from 'vitest'
import { definitionsFor } from '#shared/checks/definitions'
import { phaseOverview } from '#shared/checks/phase-overview'
import { context, gsdPlan, phaseOf, roadmap, sibling, task } from './fixture'

const neighbours = {
  roadmap: roadmap('SHOP-01, SHOP-02'),
  requirements: '# Needs\n\n- [ ] **PAY-01**: Pay by card\n- [ ] **SHOP-01**: See the total\n',
  context: context("- **D-01:** Round down\n\n### Claude's Discretion\n- **D-02:** Any font"),
}

it('describes waves, edges, coverage and clashes', () => {
  const phase = phaseOf(
    {
      '04-01': gsdPlan({}, [task({ done: 'Rounds as D-1 says' })]),
      '04-02': sibling('02', { wave: '2', files_modified: '[src/basket.ts]' }),
      '04-03': sibling('03', { wave: '2', depends_on: '["01"]' }),
    },
    neighbours,
  )
  const { plans, needs, clashes } = phaseOverview(phase)
  expect(plans.map((plan) => [plan.id, plan.declaredWave, plan.effectiveWave])).toEqual([
    ['04-01', 1, 1],
    ['04-02', 2, 1],
    ['04-03', 2, 2],
  ])
  expect(plans[2].dependsOn).toEqual([{ id: '04-01', line: 6 }])
  expect(plans[0].covers.map(({ id }) => id)).toEqual(['SHOP-01', 'D-01'])
  expect(needs.map(({ id }) => id)).toEqual(['SHOP-01', 'SHOP-02', 'D-01'])
  expect(clashes).toEqual([{ file: 'src/basket.ts', plans: ['04-01', '04-02'] }])
})

it('marks the plans on a cycle, and gives no wave to those behind it', () => {
  const { plans } = phaseOverview(
    phaseOf({
      '04-01': sibling('01', { depends_on: '[04-02]' }),
      '04-02': sibling('02', { depends_on: '[04-01]' }),
      '04-03': sibling('03', { depends_on: '[04-02]' }),
      '04-04': sibling('04'),
    }),
  )
  expect(plans.map(({ onCycle, effectiveWave }) => [onCycle, effectiveWave])).toEqual([
    [true, undefined],
    [true, undefined],
    [false, undefined],
    [false, 1],
  ])
})

it("defines what a plan can name, the phase's own requirements first", () => {
  const phase = phaseOf({ '04-01': gsdPlan(), '04-02': sibling('02') }, neighbours)
  const definitions = definitionsFor({
    path: '/04-01-PLAN.md',
    past: false,
    phase,
    settings: { severities: {}, protocolForProse: false },
  })
  expect(definitions.map(({ id }) => id)).toEqual(['SHOP-01', 'SHOP-02', 'PAY-01', 'D-01', 'D-02', '04-02'])
  expect(definitions[0]).toEqual({
    kind: 'requirement',
    id: 'SHOP-01',
    text: 'See the total',
    path: '/requirements.md',
    line: 4,
  })
})
