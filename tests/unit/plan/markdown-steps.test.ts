import { expect, test } from 'vitest'
import { readBlocks, tableRows } from '#shared/plan/markdown/markdown-blocks'
import { parsePlan } from '#shared/plan/parse'
import { normalise } from '#shared/plan/text'
import { notations, numbered } from './samples'

const titles = (text, options?) => parsePlan(text, options).steps.map(({ title }) => title)
const values = (list) => list.map(({ value }) => value)

test.each([
  [
    'step headings, not numbered sections',
    '## 1. Goal\n1. Fast\n## 2. Steps\n### Step 1: A\n### Step 2 — B\n## 3. Verification\n1. Run',
  ],
  [
    'numbered headings, not their recap',
    '## Changes\n### 1. A\n### 2. B\n## Order\n1. Add both\n2. Add more\n3. Run it',
  ],
  [
    'tasks, not the steps inside them',
    '## File Structure\n### Task 1: A\n- [ ] **Step 1: x**\n### Task 2: B\n- [ ] **Step 1: y**',
  ],
  [
    'checkboxes under a title that says tasks',
    '# Tasks: Bag\n## Phase 1: Set-up\n- [x] T001 [P] [US1] A\n- [ ]* T001a B\n- [P] legend',
  ],
  [
    'progress, not acceptance',
    '## Acceptance\n- [x] Fine\n## Progress\n- [x] (2026-01-02 10:00Z) A\n- [ ] B',
  ],
  ['milestones before progress', '## Progress\n- [ ] x\n## Milestone 1: A\n## Milestone 2: B'],
  ['a list split by bullets', '## Implementation\n1. A\n- x\n\n2. B\n- y'],
  [
    'the steps before the proposal',
    '## Proposed changes\n1. x\n2. y\n3. z\n## Implementation steps\n- [ ] A\n- [ ] B',
  ],
  ['headings, not the list under one', '## Tasks\n### A\n1. x\n2. y\n3. z\n### B'],
  ['checkboxes under numbered categories', '## 1. Implementation\n- [ ] A\n## 2. Docs\n- [ ] B'],
  ['bold lines', '**Step 1: A**\ntext\n**Step 2:** B'],
  ['bold numbered lines', '## Plan\n**1. A**\ntext\n\n**2. B**'],
  [
    'bullets under key changes',
    '## Summary\n- x\n## Key Changes\n- A\n- B\n## Test Plan\n- y\n## Assumptions\n- z',
  ],
  ['phases', '## Approach\n### 🔧 Phase 1: A\n### Phase 2 (optional): B'],
  ['Japanese lines', '## 背景\n１．遅い\n## 手順\n１．A\n２．B'],
  ['Japanese sub-numbers', '## 実装内容\n### 1-1. A\n### 1-2. B'],
  ['Chinese headings', '## 目标\n1. 快\n## 实施步骤\n### 一、A\n### 二、B'],
  ['Russian headings', '## Цели\n1. Быстро\n## Шаг 1. A\n## Шаг 2. B'],
  ['brackets with no heading or arrow', '[1] A\n  - detail\n［２］ B\n\n## References\n[1] A book'],
  [
    'headings outside fences',
    '### Step 1: A\n~~~\n### Step 7: x\n~~~\n```markdown\n```sh\nx\n```\n### Step 8: y\n```\n### Step 2: B',
  ],
  ['headings outside comments', '<details>\n### Step 1: A\n<!--\n### Step 7: x\n-->\n### Step 2: B'],
  ['to-dos before the body', '---\ntodos:\n  - id: a\n    content: A\n  - content: "B"\n---\n## Steps\n1. x'],
  ['the rows of a table', '## Steps\n| # | Change | Owner |\n|-|-|-|\n| 1 | A | x |\n| 2 | B | y |'],
  ['rows under a task column', '## 予定\nタスク | 状態\n-|-\nA | 完了\nB |'],
  ['rows numbered by a step column', '| Step | Notes |\n|-|-|\n| **1** | A |\n| **2** | B |'],
  ['headings, not a table of them', '## Steps\n| # | Step |\n|-|-|\n| 1 | x |\n\n### 1. A\n### 2. B'],
  ['items counted across phases', '## Plan\n### Phase 1: x\n1. A\n### Phase 2: y\n2. B\n### Phase 3: z'],
  ['headings counted across sections', '## Server work\n### 1. A\n## Client work\n### 2. B'],
  ['the changes to each part', '## Backend changes\n1. A\n## Frontend changes\n1. B'],
  ['the order of work', '## 风险\n1. x\n## 执行顺序\n1. A\n2. B'],
  ['a list, not a remark on a phase', '## 手順\n1. A\n2. B\n## Phase 1 の制限'],
  ['a plan quoted whole in a reply', 'Here:\n```md\n# Bag\n## Steps\n1. A\n2. B\n```'],
  ['the body when to-dos are empty', '---\ntodos: []\n---\n## Steps\n1. A\n2. B'],
])('the steps are %s', (_, text) => {
  expect(titles(text)).toEqual(['A', 'B'])
})

test('where no heading names the steps, instructions are steps and facts are not', () => {
  expect(titles('# Bag\n## Storage\n1. Add a key\n2. Remove the cookie')).toHaveLength(2)
  expect(titles('## 1. Fix the key\n1. x\n2. y\n3. z\n## 2. Add tests')).toEqual(['Fix the key', 'Add tests'])
  expect(titles('# Bag\n## Add a key\n## Remove the cookie')).toHaveLength(2)
  expect(titles('# Bag\n## Storage\n1. It is small\n2. It is local')).toEqual([])
  expect(titles('## 1. Goal\n## 2. Background\n## 3. Colours\n## Risks\n1. Add more\n2. Add less')).toEqual(
    [],
  )
})

test('a table of checks, of risks or of facts holds no steps', () => {
  const table = (column) => `| # | ${column} |\n|-|-|\n| 1 | It is small |\n| 2 | It is local |`
  for (const text of [
    `## Verification\n${table('Step')}`,
    `## Storage\n${table('Description')}`,
    `## Steps\n${table('Risk')}`,
  ])
    expect(titles(text)).toEqual([])
})

test('a row gives its files and its state', () => {
  const { steps } = parsePlan('| Task | File | State |\n|-|-|-|\n| A | `a.ts` | Done |\n| B | | |')
  expect(steps.map(({ done, files }) => [done, values(files)])).toEqual([
    [true, ['a.ts']],
    [false, []],
  ])
})

test('numbered headings offer those below them as another level', () => {
  const { levels } = parsePlan('## 1. Server\n### 1. A\n### 2. B\n## 2. Client\n### 1. C')
  expect(levels.map(({ label, count }) => `${label} ${count}`)).toEqual([
    'Numbered headings 2',
    'Sub-headings 3',
  ])
})

test('a title is a whole sentence, even one that wraps or starts like a label', () => {
  expect(titles('- [ ] Fix 3 tests in\n  the suite\n- [ ] 2.5x faster')).toEqual([
    'Fix 3 tests in the suite',
    '2.5x faster',
  ])
  expect(titles('---\ntodos:\n  - content: Bag: empty it\n---\n')).toEqual(['Bag: empty it'])
})

test('steps have groups, sub-steps, state and another level', () => {
  const text = notations['checkboxes under phases']
  const { steps, levels } = parsePlan(text)
  expect(steps[2]).toMatchObject({
    number: 3,
    group: 'Phase 2: Part',
    done: true,
    substeps: [{ title: 'Inner' }],
  })
  expect(levels.map(({ label, count }) => `${label} ${count}`)).toEqual([
    'Checklist 4',
    'Phases 2',
    'Sub-steps 4',
  ])
  expect(titles(text, { level: levels[1].id })).toEqual(['Part', 'Part'])
})

test('a step names files in its title and its file list, but not in its prose', () => {
  const [step] = parsePlan(
    '### Task 1: Port src/a.ts to Node.js\n**Files:**\n- Modify: `b.py:10-20`\n- [c](lib/c.go)\n\nSee `d.ts`.\n\n**Verify:** npm test',
  ).steps
  expect(values(step.files)).toEqual(['src/a.ts', 'b.py', 'lib/c.go'])
  expect(step.fields).toMatchObject([{ name: 'verify', value: 'npm test' }])
})

test('a numbered plan gives its header, sections and targets', () => {
  const plan = parsePlan(numbered)
  expect(plan).toMatchObject({
    dialect: 'numbered',
    language: 'ru',
    title: 'План: кэш корзины',
    killCondition: undefined,
  })
  expect(values(plan.overview)).toEqual(['3', 'HIGH', '~25 мин', 'Синхронизация', 'Переполнение хранилища'])
  expect(plan.steps.map(({ files }) => values(files))).toEqual([
    ['docs/cache.md'],
    ['src/save.ts', 'src/load.ts'],
    ['test_cache.py'],
    [],
  ])
})

test('an English numbered plan gives the same, and a blank kill condition is none', () => {
  const text =
    '# Plan\n**Files**： ５ | **Risk:** medium\n## Kill Condition\n> "It fails if STATED."\n> *(needed)*\n\n[1] A -> a.ts\n## Out of scope\n- UI'
  expect(values(parsePlan(text).overview)).toEqual(['5', 'MEDIUM', 'It fails if STATED.', 'UI'])
  expect(titles(text)).toEqual(['A'])
  expect(parsePlan(text.replace('STATED', '______')).killCondition).toBeUndefined()
})

test.each(Object.entries(notations))('%s read the same however the file was saved', (_, text) => {
  const saved = `\uFEFF\n${text.replace(/^(#+|-|\[\d\]) /gm, '$1\u00a0').replaceAll('\n', '  \r\n')}`
  expect(titles(normalise(saved))).toEqual(titles(text))
})

test('no-break spaces within headings change nothing', () => {
  expect(values(parsePlan(numbered.replace('Что НЕ ', 'Что\u00a0НЕ\u00a0')).boundaries)).toEqual([
    'Синхронизация',
  ])
})

test('a fence that is never closed is reported', () => {
  expect(parsePlan('## Steps\n1. A\n\n```\n2. B').problems).toMatchObject([{ kind: 'unclosed-fence' }])
})

test('quotes and lists nested past the limit are plain text', () => {
  expect(titles(`${'> - '.repeat(20_000)}x\n\n## Step 1: A`)).toEqual(['A'])
})

test('a table gives its cells', () => {
  const text = 'Intro\n\n| Id | Rule |\n|---|---|\n| A-1 | a \\| b |\n'
  expect(tableRows(text, readBlocks(text)[1]).map(values)).toEqual([
    ['Id', 'Rule'],
    ['A-1', 'a \\| b'],
  ])
})

test('a file that the title names and the list gives in full is one file', () => {
  const { steps } = parsePlan(
    '### Step 1: Extend sketch.js and app.css\n\n**File:** `www/sketch.js`\n\n### Step 2: Ship\n',
  )
  expect(values(steps[0].files)).toEqual(['app.css', 'www/sketch.js'])
})

test.each([
  ['every state of a checkbox', '## 1. Bag\n- [!] 1.1 A\n- [ x] 1.2 B\n- [] 1.3 C\n- [ ]1.4 D'],
  ['an item that lacks its checkbox', '## 1. Bag\n- [ ] 1.1 A\n- 1.2 B\n- [ ] 1.3 C\n## 2. Pay\n- [ ] 2.1 D'],
  ['a first item that lacks it', '## 1. Bag\n- 1.1 A\n- [ ] 1.2 B\n- [ ] 1.3 C\n## 2. Pay\n- [ ] 2.1 D'],
  ['an item indented by mistake', '## 1. Bag\n- [ ] 1.1 A\n  - [ ] 1.2 B\n- [ ] 1.3 C\n- [ ] 1.4 D'],
  [
    'tasks at odd levels',
    '### Task 1: A\n## Task 2: B\n**Task 3: C**\n### Task 4: D\n## Future work\n### Task 5: x',
  ],
  [
    'phases with a word before them',
    '## Steps\n### Build Phase 1: Architecture\n- [ ] A\n- [ ] B\n### Build Phase 2: Testing\n- [ ] C\n- [ ] D',
  ],
  [
    'rows with task ids, under any heading',
    [
      ['Phase 1: Core', 'A', 'B'],
      ['Testing', 'C', 'D'],
    ]
      .map(
        ([title, a, b], at) =>
          `## ${title}\n| Task | Description |\n|-|-|\n| TASK-${at}1 | ${a} |\n| TASK-${at}2 | ${b} |\n`,
      )
      .join('\n'),
  ],
  [
    'headings that count with an unknown word',
    '## Työ\n### Vaihe 1: A\n### Vaihe 2: B\n### Vaihe 3: C\n### Vaihe 4: D',
  ],
  ['the longest list in an unknown language', '## Cíle\n1. x\n2. y\n## Postup\n1. A\n2. B\n3. C\n4. D'],
])('no step is dropped among %s', (_, text) => expect(titles(text)).toEqual(['A', 'B', 'C', 'D']))

test('an English list under an unknown heading is not taken for steps by its length', () =>
  expect(titles('## Thoughts\n1. The cache is slow\n2. The disk is full')).toEqual([]))

test('headings that mark a file as new, changed or deleted are steps, with that file', () => {
  const { steps } = parsePlan(
    '## Technical design\n### 1. Data\n#### [NEW] [a.sql](file:///shop/db/a.sql)\nText\n#### [DELETE] `b.sql`\n### 2. UI\n#### [MODIFY] [C.tsx](file:///c:/shop/C.tsx#L3)',
  )
  expect(steps.map(({ type, files }) => [type, ...values(files)])).toEqual([
    ['new', '/shop/db/a.sql'],
    ['delete', 'b.sql'],
    ['modify', 'c:/shop/C.tsx'],
  ])
})
