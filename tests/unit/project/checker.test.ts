import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { planPlaces } from '../../../electron/agents/plan-places'
import { Checker } from '../../../electron/project/checking/checker'
import { affectedBy } from '../../../electron/project/checking/neighbours'
import { describePlan } from '../../../electron/project/finding/find-plans'
import { neighbourFinder } from '../../../electron/project/checking/neighbours'
import { PhaseListing, phaseOf } from '../../../electron/project/gsd/phases'
import { scratch } from './scratch'

const phase = '.planning/phases/04-checkout'

function example() {
  const box = scratch()
  box.copyExample()
  const checker = new Checker(box.project, planPlaces)
  const plan = (number) => box.path(`${phase}/04-0${number}-PLAN.md`)
  const blockers = (number) =>
    checker
      .check(plan(number))
      .report.diagnostics.filter(({ severity }) => severity === 'blocker')
      .map(({ dimension }) => dimension)
  return { box, checker, plan, blockers }
}

test("unsaved text changes a sibling's diagnostics until it is withdrawn", () => {
  const { box, checker, plan, blockers } = example()
  expect(blockers(2)).toEqual(['2'])
  checker.setText(plan(1), box.read(plan(1)).replace('wave: 1', 'wave: 2'))
  expect(blockers(2)).toContain('3')
  checker.setText(plan(1), undefined)
  expect(blockers(2)).toEqual(['2'])
})

test.each(['.planning/ROADMAP.md', '.planning'])(
  'a neighbour is read again once %s is invalidated',
  (changed) => {
    const { box, checker, plan } = example()
    const needs = () => checker.phase(plan(1)).needs.map(({ id }) => id)
    expect(needs()).not.toContain('PAY-09')
    box.write('.planning/ROADMAP.md', box.read('.planning/ROADMAP.md').replace('PAY-01,', 'PAY-01, PAY-09,'))
    checker.invalidate([box.path(changed)])
    expect(needs()).toContain('PAY-09')
  },
)

test('an open plan stays in its phase when its file is deleted', () => {
  const { box, checker, plan } = example()
  checker.setText(plan(1), box.read(plan(1)))
  for (const number of [1, 3]) rmSync(plan(number))
  checker.invalidate([plan(1), plan(3)])
  expect(checker.phase(plan(2)).plans.map(({ id }) => id)).toEqual(['04-01', '04-02'])
})

test('a sibling that is not text does not stop the check', () => {
  const { box, plan, blockers } = example()
  box.write(plan(3), '\0')
  expect(blockers(2)).toContain('2')
  expect(() => blockers(3)).toThrow('not UTF-8 text')
})

test('a change affects the plans that read the file', () => {
  const { box, plan } = example()
  const found = describePlan(box.project, plan(2), planPlaces)
  const affecting = [
    plan(1),
    `${phase}/04-RESEARCH.md`,
    '.planning/ROADMAP.md',
    'CLAUDE.md',
    '.planroom.yml',
    '.planning',
  ]
  const others = ['.planning/phases/05-a/05-01-PLAN.md', '.planning/STATE.md', 'docs/plans/a.md']
  expect([...affecting, ...others].filter((name) => affectedBy(box.project, box.path(name), found))).toEqual(
    affecting,
  )
})

test.each([
  ['phases/01-a/01-01-PLAN.md', 'roadmap', 'ROADMAP.md'],
  ['phases/01-a/plans/PLAN-01.md', 'context', 'phases/01-a/01-CONTEXT.md'],
  ['phases/2-PLAN.md', 'context', 'phases/2-CONTEXT.md'],
  ['phases/3-PLAN.md', 'context', undefined],
  ['workstreams/web/phases/01-a/01-01-PLAN.md', 'roadmap', 'workstreams/web/ROADMAP.md'],
  ['workstreams/web/phases/01-a/01-01-PLAN.md', 'config', 'config.json'],
  ['milestones/v1-phases/01-a/01-01-PLAN.md', 'roadmap', 'milestones/v1-ROADMAP.md'],
  ['milestones/v2-phases/01-a/01-01-PLAN.md', 'roadmap', undefined],
  ['archive/v1/phases/01-a/01-01-PLAN.md', 'roadmap', 'milestones/v1-ROADMAP.md'],
  ['phases/01-a/01-01-PLAN.md', 'requirements', undefined],
])('the neighbour of %s for %s is %s', (plan, kind, expected) => {
  const roadmaps = ['ROADMAP.md', 'workstreams/web/ROADMAP.md', 'milestones/v1-ROADMAP.md']
  const others = [
    'config.json',
    'phases/01-a/01-CONTEXT.md',
    'phases/01-a/01-UI-CONTEXT.md',
    'phases/2-CONTEXT.md',
  ]
  const box = scratch([plan, ...roadmaps, ...others, '../../secret.md'].map((name) => `.planning/${name}`))
  box.link('.planning/REQUIREMENTS.md', '../secret.md')
  const found = phaseOf(box.project, box.path(`.planning/${plan}`))
  expect(neighbourFinder(box.project, new PhaseListing(box.project))(found, kind)).toBe(
    expected && box.path(`.planning/${expected}`),
  )
})

test("a phase whose details went to a milestone's roadmap is held to them, but not to another phase of its number", () => {
  const { box, plan } = example()
  const roadmap = box.read('.planning/ROADMAP.md')
  box.write('.planning/ROADMAP.md', '# Roadmap\n\n- [x] Phase 4: Checkout (3/3 plans)\n')
  box.write('.planning/milestones/v1-ROADMAP.md', roadmap.replace('PAY-01,', 'PAY-01, PAY-09,'))
  box.write('.planning/milestones/v2-ROADMAP.md', '### Phase 4: Search\n**Requirements**: FIND-01\n')
  const { report } = new Checker(box.project, planPlaces).check(plan(1), { wholePhase: true })
  const uncovered = report.diagnostics
    .filter(({ rule }) => rule === 'requirement-uncovered')
    .map(({ subject }) => subject)
  expect(uncovered).toContain('PAY-09')
  expect(uncovered).not.toContain('FIND-01')
})

test('a prose plan is held to each file of instructions, and to a linked one once', () => {
  const box = scratch({
    'AGENTS.md': 'Never use `lodash`.',
    'GEMINI.md': 'Do not use `axios`.',
    'plan.md': '## Steps\n1. Group the rows with `lodash`\n2. Fetch them with `axios`\n',
  })
  box.link('CLAUDE.md', 'AGENTS.md')
  const { report } = new Checker(box.project, planPlaces).check(box.path('plan.md'))
  expect(report.diagnostics.map(({ message }) => message)).toEqual([
    'Step 1 uses “lodash”, which AGENTS.md forbids.',
    'Step 2 uses “axios”, which GEMINI.md forbids.',
  ])
})
