import { expect, test } from 'vitest'
import { parsePlan } from '#shared/plan/parse'
import { editSteps } from '#shared/plan/edit/step-edits'
import { applyChanges } from '#shared/plan/text'

const fence = '```'
const header = '# Plan: bag\n\n**Files:** 2 files | **Risk:** HIGH | **Time:** 5 min\n\n'
const steps = '[1] Save it → a.ts\n[2] Load it → b.ts'
const whole = `${header}## Kill Condition\n> "If it is slow"\n\n## Steps\n${steps}\n\n## Out of scope\n- UI\n\n## Risks\n- Full\n`

const values = (list) => list.map(({ value }) => value)
const stepsOf = (text) => parsePlan(text).steps.map(({ title, files }) => [title, ...values(files)])
const expected = [
  ['Save it', 'a.ts'],
  ['Load it', 'b.ts'],
]

test.each([
  ['tight arrows', '[1] Save it->a.ts\n[2] Load it ->`b.ts`'],
  ['full-width marks', '［１］Save it→a.ts\n［２］　Load it　－＞　b.ts'],
  ['bold titles', '**[1] Save it** → **a.ts**\n**[2] Load it → b.ts**'],
  ['marked numbers', '**[1]** Save it → a.ts\n`[2]` Load it → b.ts'],
  ['wrapped lines', '[1] Save\n    it →\n    a.ts\n    Verify: run it\n[2] Load it\n→ b.ts'],
  ['indentation', steps.replace(/^/gm, '    ')],
  ['indentation below a label', `Steps:\n${steps.replace(/^/gm, '    ')}`],
  ['a fence', `## Steps\n${fence}\n${steps}\n${fence}`],
  ['a rule directly below', `${steps}\n---\nShall I?`],
])('steps are read with %s', (_, written) => {
  expect(stepsOf(header + written)).toEqual(expected)
})

test('a sentence that mentions files and a risk is no header', () => {
  expect(
    parsePlan('# Bag\nIt is small, files: 6, and safe; see below.\n\nSlow, risk: high').overview,
  ).toEqual([])
})

test('an arrow in code is not a target', () => {
  expect(stepsOf('[1] Free node->next')).toEqual([['Free node->next']])
})

test.each([
  ['a reply', `Sure.\n\n${whole}\nShall I start?\n`],
  ['a reply with lesser headings', `Sure.\n\n${whole.replace(/^#/gm, '##')}`],
  ['a fence', `Sure.\n\n${fence}markdown\n${whole}${fence}\n\nShall I start?\n`],
  ['a fence that was not closed', `${fence}\n${whole}`],
  ['bold labels', whole.replace(/^## (.*)/gm, '**$1**')],
  ['headings with no space', whole.replaceAll('## ', '##')],
  [
    'plain lines',
    `Plan: bag\nФайлы: ２, Риск: 🔴 ＨＩＧＨ · Время: 5 min\nKill Condition: If it is slow\nШаги:\n${steps}\nЧто НЕ входит в план: UI\nРиски\n- Full\n`,
  ],
])('a plan reads the same in %s', (_, text) => {
  const plan = parsePlan(text)
  expect([plan.dialect, plan.title]).toEqual(['numbered', 'Plan: bag'])
  expect(values(plan.overview)).toEqual(['2', 'HIGH', '5 min', 'If it is slow', 'UI', 'Full'])
  expect(stepsOf(text)).toEqual(expected)
})

test('a fence stays code when the plan has steps of its own, or when it holds output', () => {
  expect(stepsOf(`## Steps\n1. Print it\n\n${fence}\n${steps}\n${fence}`)).toEqual([['Print it']])
  expect(stepsOf(`# Notes\n\n${fence}\n[1] TRUE\n${fence}`)).toEqual([])
})

test.each([
  '> "Этот план провален, если: \\_\\_\\_\\_."',
  '> "This plan has failed if ..."',
  '> *(needed for five files or more)*',
  '> <condition>',
  'N/A',
])('%s is no kill condition, and a new one takes its place', (blank) => {
  const plan = parsePlan(`${header}## Kill Condition\n${blank}\n\n${steps}`)
  expect(plan.killCondition).toBeUndefined()
  const text = applyChanges(plan.text, editSteps(plan, [{ kind: 'kill', text: 'It is slow' }]))
  expect(text).toBe(plan.text.replace(blank.replace('> ', ''), '"It is slow"'))
})

test("the template's blanks state no boundary or risk", () => {
  const plan = parsePlan(whole.replace('UI', '<limits>').replace('Full', '...'))
  expect([plan.boundaries, plan.risks]).toEqual([[], []])
})

test('a new target leaves a bold title closed', () => {
  const plan = parsePlan('**[1] Save it** → a.ts\n')
  expect(applyChanges(plan.text, editSteps(plan, [{ kind: 'edit', step: 1, text: 'Keep → b.ts' }]))).toBe(
    '**[1] Keep** → b.ts\n',
  )
})
