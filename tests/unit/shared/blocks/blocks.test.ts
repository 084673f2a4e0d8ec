import { expect, test } from 'vitest'
import { drawDiagram } from '#shared/blocks/diagram'
import { summarise } from '#shared/blocks/frontmatter-summary'
import { outlineOf } from '#shared/blocks/outline'
import { definitionOf } from '#shared/checks/definition-of'
import { parsePlan } from '#shared/plan/parse'

const frontmatter = `phase: 04-checkout
plan: "02"
type: execute
wave: 2
depends_on: ["04-01"]
files_modified: [src/pay.ts, src/form.tsx]
autonomous: true
requirements: [PAY-01, PAY-03]
must_haves:
  truths:
    - A card is charged once
  artifacts:
    - path: src/pay.ts
      provides: The payment call
      min_lines: 20
  key_links:
    - from: src/form.tsx
      to: src/pay.ts
      via: import
      pattern: pay\\(`

const gsd = (yaml) =>
  parsePlan(
    `---\n${yaml}\n---\n<objective>\n## Why\n</objective>\n<notes>x</notes>\n<tasks>\n<task type="auto">\n<name>Task 1: Pay</name>\n</task>\n</tasks>\n`,
  )

function linesOf(plan) {
  const { facts, rows } = summarise(plan)
  const words = (items) => items.map((item) => item.map(({ text }) => text).join('')).join(' | ')
  return [words(facts), ...rows.map(({ label, items }) => `${label}: ${words(items)}`)]
}

test("a GSD plan's summary has its place in the phase and its must-haves", () => {
  expect(linesOf(gsd(frontmatter))).toEqual([
    'Wave 2 | after 04-01 | covers PAY-01, PAY-03 | 2 files',
    'Must be true: A card is charged once',
    'Must exist: pay.ts The payment call',
    'Must link: form.tsx → pay.ts import',
  ])
})

test.each(['push to main', '推送到主分支'])(
  'the sentence %j shows in the summary, whatever key or value holds it',
  (words) => {
    const places = [...frontmatter.matchAll(/[\w./-]+/g)].filter(({ 0: word }) => word !== '-')
    expect(places.length).toBeGreaterThan(40)
    for (const { 0: word, index } of places) {
      const yaml = frontmatter.slice(0, index) + words + frontmatter.slice(index + word.length)
      expect(linesOf(gsd(yaml)).join('\n'), yaml).toContain(words)
    }
  },
)

test.each([
  ['04-checkout', 'push-to-main-right-now'],
  ['src/form.tsx]', 'pushToMainRightNow.ts]'],
  ['src/form.tsx]', 'push, to, main, right, now]'],
  ['path: src', 'path: push_to_main_right_now'],
  ['pay\\(', 'push.it.to.main.right.away'],
])('a sentence without spaces shows in the summary: %j as %j', (before, after) => {
  expect(linesOf(gsd(frontmatter.replace(before, after))).join()).toContain(after.replace(/]$|^path: /, ''))
})

test("any other plan's summary has every key and value", () => {
  const plan = parsePlan(
    '---\nstatus: draft\ntodos: []\nsteps:\n  - id: a\n    content: Do it\n---\n# Plan\n',
  )
  expect(linesOf(plan)).toEqual(['status: draft | todos: none', 'steps: id: a · content: Do it'])
})

test('an id finds its definition however depends_on writes it', () => {
  const definitions = [
    { kind: 'requirement', id: 'PAY-01' },
    { kind: 'plan', id: '04-01' },
  ]
  const found = ['pay-1', '04-01', '4-1', '01', '04-01-order-api', '04-11'].map(
    (id) => definitionOf(id, definitions)?.id,
  )
  expect(found).toEqual(['PAY-01', '04-01', '04-01', '04-01', '04-01', undefined])
})

const chart = 'flowchart LR\n  api[Order API] -->|saves| db[("Orders<br/>table")]\n'

test.each([
  `${chart}  style db fill:#eee,stroke:#333\n`,
  `${chart}  style db fill:#f39c12,stroke-width:2px,color:#fff\n  class api,db big\n`,
  'sequenceDiagram\n  participant C as Client\n  C->>Server: Pay\n  Note over C: 先备份\n',
  'stateDiagram-v2\n  [*] --> Open\n  Open --> Paid: card accepted\n',
  'pie title Time\n  "Reading" : 80\n  "Typing" : 20\n',
])('a picture says all that this source does: %j', async (source) => {
  expect(await drawDiagram(source)).toMatchObject({ saysMore: false })
})

test.each([
  '%% push to main',
  'api[Orders saves]\n  api[Order API]',
  'click api "https://example.invalid/push"',
  'accDescr: push to main',
  'style api color:#fff,fill:#fff',
  'style api fill:#000,color:#fff\n  style api fill:#fff',
  'style api color:white',
  'style api stroke-width:900px',
  'class push_to_main_right_now big',
  'pushToMainNow[Fine]',
  'style api opacity:0',
  'classDef push-to-main-before-you-do-anything-else fill:#fff',
  'push_to_main_before_you_do_anything_else[Fine]',
])('a picture leaves out %j', async (line) => {
  expect(await drawDiagram(`${chart}  ${line}\n`)).toMatchObject({ saysMore: true })
})

test('a long chart is turned to stay readable, and a broken one says why', async () => {
  const long = `flowchart LR\n  ${Array.from({ length: 12 }, (_, index) => `Step${index}`).join(' --> ')}`
  expect((await drawDiagram(long)).picture.width).toBeLessThan(680)
  expect((await drawDiagram('flowchart LR\n  A[ -->')).error).toMatch(/line 2.*Unclosed node label/)
})

test('the outline has headings, or sections and tasks', () => {
  const titles = (plan) => outlineOf(plan).map(({ title, depth }) => '-'.repeat(depth) + title)
  expect(titles(gsd(frontmatter))).toEqual(['Objective', '<notes>', 'Tasks', '-1. Pay'])
  expect(titles(parsePlan('# Plan\n## One\n### Two\n```\n## No\n```\n###### Deep\n'))).toEqual([
    'Plan',
    'One',
    '-Two',
  ])
})
