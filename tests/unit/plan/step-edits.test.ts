import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parsePlan } from '#shared/plan/parse'
import { editSteps } from '#shared/plan/edit/step-edits'
import { applyChanges } from '#shared/plan/text'
import { batches, faultOf } from './edit-oracle'
import { gsd, notations, numbered, task } from './samples'

const edited = (text, ...edits) => applyChanges(text, editSteps(parsePlan(text), edits))
const remove = (step) => ({ kind: 'delete', step })
const add = (after, text) => ({ kind: 'add', after, text })
const edit = (step, text) => ({ kind: 'edit', step, text })
const move = (step, after) => ({ kind: 'move', step, after })
const field = (step, name, text) => ({ kind: 'field', step, name, text })
const kill = (text) => ({ kind: 'kill', text })

const hostile = fc
  .array(
    fc.constantFrom(
      '\n',
      ' ',
      'x',
      '</task>',
      '<task type="auto">',
      '</name>',
      '<tasks>',
      '<feature>',
      '</feature>',
      '<!--',
      '`',
      '```',
      '~~~',
      '# ',
      '---',
      '- [x] ',
      '[9] ',
      '1. ',
      'Step 7: ',
      'Phase 2',
      '**',
      '"',
      "'",
      ': ',
      '→',
      '> ',
      '\\',
      '|',
    ),
    { minLength: 1, maxLength: 4 },
  )
  .map((parts) => parts.join(''))
  .filter((text) => text.trim() !== '')
const runs = { seed: 11, numRuns: 30 }

describe.each(Object.entries(notations))('with steps written as %s', (_, text) => {
  const plan = parsePlan(text)

  test('any batch leaves the expected steps and every other byte', () => {
    fc.assert(
      fc.property(batches(plan.steps.length), (edits) => {
        expect(faultOf(plan, edits)).toBeUndefined()
      }),
      runs,
    )
  })

  test('new text cannot break the structure', () => {
    fc.assert(
      fc.property(batches(plan.steps.length, hostile), (edits) => {
        expect(faultOf(plan, edits, { exactTitles: false })).toBeUndefined()
      }),
      runs,
    )
  })
})

test('edits work on the level that the reader chose', () => {
  const level = parsePlan(notations['checkboxes under phases']).levels.find(
    ({ label }) => label === 'Phases',
  ).id
  const plan = parsePlan(notations['checkboxes under phases'], { level })
  fc.assert(
    fc.property(batches(2), (edits) => {
      expect(faultOf(plan, edits, { level })).toBeUndefined()
    }),
    runs,
  )
})

test('a batch on a numbered plan renumbers, keeps files and adds the kill condition', () => {
  expect(
    edited(
      numbered,
      remove(1),
      edit(2, 'Сохранять пакетом'),
      edit(3, 'хватит 4 тестов'),
      add(4, 'Замерить → bench.ts'),
      kill('если тесты падают'),
    ),
  ).toBe(
    numbered.replace(
      /## Шаги[^#]*/,
      `## Kill Condition
> "Этот план провален, если тесты падают"

## Шаги
[1] Сохранять пакетом → src/save.ts, src/load.ts
[2] хватит 4 тестов → test_cache.py
[3] Подключить к странице
[4] Замерить → bench.ts

`,
    ),
  )
})

test('new text that names a target replaces the old one', () => {
  expect(edited(numbered, edit(1, 'Описать → README.md'))).toContain('[1] Описать → README.md\n')
  expect(edited(gsd(task(1, 'Store')), edit(1, 'Save → src/save.ts'))).toContain(
    'Task 1: Save</name>\n  <files>src/save.ts</files>',
  )
})

test('a second kill condition replaces the first', () => {
  for (const text of [numbered, notations.tasks, notations.bullets])
    expect(edited(edited(text, kill('it is slow')), kill('if it leaks'))).toBe(
      edited(text, kill('if it leaks')),
    )
})

test('a deletion changes only its own lines and the numbers after it', () => {
  const plan = parsePlan(numbered)
  expect(
    editSteps(plan, [remove(3)]).map(({ from, to, insert }) => [numbered.slice(from, to), insert]),
  ).toEqual([
    ['[3] Добавить 6 тестов в test_cache.py\n', ''],
    ['4', '3'],
  ])
})

test.each([
  [
    'padded ids',
    '- [x] T009 [P] A\n- [ ] T010 B\n',
    add(1, 'N'),
    '- [x] T009 [P] A\n- [ ] T010 N\n- [ ] T011 B\n',
  ],
  ['a start at nought', '## Steps\n0. A\n1. B\n', move(1, 2), '## Steps\n0. B\n1. A\n'],
  ['one repeated number', '## Steps\n1. A\n1. B\n', add(2, 'N'), '## Steps\n1. A\n1. B\n1. N\n'],
  ['letters', '## Task A: X\n\n## Task B: Y\n', remove(1), '## Task A: Y\n'],
  [
    'Chinese numerals',
    '## 第一步：甲\n\n## 第二步：乙\n',
    add(0, '丙'),
    '## 第一步：丙\n\n## 第二步：甲\n\n## 第三步：乙\n',
  ],
  ['sub-steps', '- [ ] 1. A\n- [ ] 2. B\n  - [ ] 2.1 C\n', remove(1), '- [ ] 1. B\n  - [ ] 1.1 C\n'],
  [
    'groups',
    '## 1. G\n- [ ] 1.1 A\n- [ ] 1.2 B\n## 2. H\n- [ ] 2.1 C\n',
    move(1, 3),
    '## 1. G\n- [ ] 1.1 B\n## 2. H\n- [ ] 2.1 C\n- [ ] 2.2 A\n',
  ],
])('renumbering follows %s', (_, before, change, after) => {
  expect(edited(before, change)).toBe(after)
})

test('adding to a GSD plan makes a task skeleton', () => {
  const [, added] = parsePlan(edited(gsd(task(1, 'Store')), add(1, 'Load <Bag> → src/load.ts'))).steps
  expect(added).toMatchObject({
    title: 'Load <Bag>',
    type: 'auto',
    label: { value: '2' },
    files: [{ value: 'src/load.ts' }],
  })
  expect(added.tag.children.map(({ name }) => name)).toEqual([
    'name',
    'files',
    'read_first',
    'action',
    'verify',
    'acceptance_criteria',
    'done',
  ])
})

test.each([gsd(), '# Notes\n\nNothing yet.', '# План\n\n## Шаги\n\n## Риски\n- Нет\n', ''])(
  'a plan with no steps can be given some: %#',
  (text) => {
    const { steps } = parsePlan(edited(text, add(0, 'First'), add(0, 'Second'), kill('it fails')))
    expect(steps.map(({ title }) => title)).toEqual(['First', 'Second'])
  },
)

test('a field is replaced or added, and reads back as it was given', () => {
  const value = 'cat <a.txt && echo "</task>"\n```'
  const text = edited(gsd(task(1, 'Store')), field(1, 'verify', 'npm run e2e'), field(1, 'read_first', value))
  expect(text).toContain('<verify><automated>npm run e2e</automated></verify>')
  expect(parsePlan(text).steps[0].fields.at(-1)).toMatchObject({ name: 'read_first', value })
  for (const before of [numbered, notations.bullets, notations['numbered headings']]) {
    const twice = edited(edited(before, field(2, 'verify', 'old')), field(2, 'verify', 'npm test'))
    expect(parsePlan(twice).steps[1].fields.filter(({ name }) => name === 'verify')).toMatchObject([
      { value: 'npm test' },
    ])
  }
})

test('a field keeps its tags, fences and lists as they are written', () => {
  const text = gsd(task(1, 'Store'))
  const action = 'Call `save<Bag>()`:\n    ```ts\n    a &amp;&amp; b\n    ```\n    Then stop.'
  const verify = '<automated>npm test</automated>\n    <manual>Look</manual>'
  expect(edited(text, field(1, 'action', action), field(1, 'verify', verify))).toBe(
    text.replace('Write it.', action).replace('<automated>npm test</automated>', verify),
  )
  const prose = '## Step 1: A\n**Verify:**\n- one\n- two\n'
  expect(edited(prose, field(1, 'verify', '- one\n- three'))).toBe(prose.replace('two', 'three'))
})

test.each([notations.tasks, '## Step 1: A\n**Action:** x\n\n## Step 2: B\n<!-- note -->\n'])(
  'a field cannot break out of its step: %#',
  (text) => {
    const outline = ({ steps, problems }) => [steps.map(({ title }) => title), problems]
    fc.assert(
      fc.property(hostile, (value) => {
        expect(outline(parsePlan(edited(text, field(1, 'action', value))))).toEqual(outline(parsePlan(text)))
      }),
      runs,
    )
  },
)

test('an unknown step, a bad field name and empty text are refused', () => {
  expect(() => edited(numbered, remove(5))).toThrow('There is no step 5: the plan has 4.')
  expect(() => edited(notations.tasks, field(1, 'a><b', 'x'))).toThrow('cannot have a field')
  expect(() => edited(numbered, add(1, ' \n'))).toThrow('empty')
})
