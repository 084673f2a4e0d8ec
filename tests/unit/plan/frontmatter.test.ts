import { expect, test } from 'vitest'
import { limits } from '#shared/plan/limits'
import { parsePlan } from '#shared/plan/parse'
import { applyChanges } from '#shared/plan/text'
import { entryOf, scalarsOf } from '#shared/plan/frontmatter/yaml-nodes'

const read = (yaml) => parsePlan(`---\n${yaml}\n---\nBody\n`, { dialect: 'gsd' })
const field = (plan, key) => plan.frontmatter.fields.get(key)?.value
const values = (node) => scalarsOf(node).map(({ value }) => value)
const kinds = ({ problems }) => problems.map(({ kind }) => kind)
const fixed = (plan) => parsePlan(applyChanges(plan.text, plan.problems[0].fix.changes), { dialect: 'gsd' })

test.each(['', '\nnote: >\n  folded'])('every scalar stays a string, with its place (%#)', (more) => {
  const plan = read(`plan: 02\nphase: 7.10 # note\non: 2026-01-02\ndepends_on: [01, "1-2"]${more}`)
  expect(['plan', 'phase', 'on', 'depends_on'].flatMap((key) => values(field(plan, key)))).toEqual([
    '02',
    '7.10',
    '2026-01-02',
    '01',
    '1-2',
  ])
  const { from, to } = field(plan, 'phase').range
  expect(plan.text.slice(from, to)).toBe('7.10')
})

test.each([
  ['  truths: "bag\\.total"', ['bag\\.total']],
  ['  truths:\n    - `add()` returns the bag', ['`add()` returns the bag']],
  ['  truths:\n    - "Save" works', ['"Save" works']],
  ['  truths: "add", "remove"', ['add', 'remove']],
  ['  truths: [app/[id]/page.ts, b.ts]', ['app/[id]/page.ts', 'b.ts']],
  ['\ttruths: tabbed', ['tabbed']],
])('broken YAML gives one error on its line, a fix, and the other fields: %j', (lines, meant) => {
  const plan = read(`wave: 1\nmust_haves:\n${lines}\nplan: 02`)
  expect(kinds(plan)).toEqual(['yaml-syntax'])
  expect(plan.text.slice(0, plan.problems[0].range.from).split('\n')).toHaveLength(
    3 + lines.split('\n').length,
  )
  expect([...plan.frontmatter.fields.keys()]).toEqual(['wave', 'plan'])
  expect([...plan.frontmatter.unreadable]).toEqual(['must_haves'])
  expect(fixed(plan).problems).toEqual([])
  expect(values(entryOf(field(fixed(plan), 'must_haves'), 'truths'))).toEqual(meant)
})

test.each([
  ['title: Notes: part one', 'title', 'Notes: part one'],
  ['truths:\n  - The page says: empty', 'truths', 'The page says: empty'],
])('a colon in unquoted text is read as text, with a warning: %j', (yaml, key, meant) => {
  const plan = read(yaml)
  expect(kinds(plan)).toEqual(['yaml-ambiguous'])
  expect(values(field(plan, key))).toEqual([meant])
  expect(fixed(plan).problems).toEqual([])
})

test('text cut off as a comment can be quoted', () => {
  expect(values(field(fixed(read('title: It closes #12')), 'title'))).toEqual(['It closes #12'])
})

test('the last of two equal keys wins, with a warning', () => {
  const plan = read('wave: 1\nwave: 2')
  expect([kinds(plan), values(field(plan, 'wave'))]).toEqual([['yaml-duplicate-key'], ['2']])
})

test('aliases are reported and never expanded, and tags never run', () => {
  const plan = read('a: &a [x]\nb: [*a, *a]\nc: !!js/function "() => 1"')
  expect([kinds(plan), values(field(plan, 'b')), values(field(plan, 'c'))]).toEqual([
    ['yaml-anchor'],
    ['*a', '*a'],
    ['() => 1'],
  ])
  expect(parsePlan('---js\n{ a: process.exit(1) }\n---\n').frontmatter).toBeUndefined()
})

test.each([
  ['64 KB', `a: ${'я'.repeat(limits.frontmatterBytes / 2)}`],
  ['32 deep', `a: ${'['.repeat(20_000)}`],
  ['100 anchors', `a: &a x\nb: [${'*a, '.repeat(limits.yamlAliases)}]`],
])('frontmatter past the limit of %s is refused', (limit, yaml) => {
  expect(read(yaml).problems).toMatchObject([{ kind: 'limit', message: expect.stringContaining(limit) }])
})

test('a plan above 10 MB is refused', () => {
  expect(parsePlan('я'.repeat(limits.planBytes / 2 + 1)).problems).toMatchObject([{ kind: 'limit' }])
})

test('blank lines before the frontmatter matter only to GSD, and the fields are read', () => {
  const text = '\n--- \nwave: 1\n---\n'
  const plan = parsePlan(text, { dialect: 'gsd' })
  expect([kinds(plan), values(field(plan, 'wave')), fixed(plan).problems]).toEqual([
    ['frontmatter-delimiter'],
    ['1'],
    [],
  ])
  expect(parsePlan(text).problems).toEqual([])
})

test.each([
  ['a full-width colon', '---\nphase: 01\ntype： tdd\n---\n', '---\nphase: 01\ntype: tdd\n---\n'],
  ['a colon with no space', '---\nphase: 01\ntype:tdd\n---\n', '---\nphase: 01\ntype: tdd\n---\n'],
  ['a comment above it', '<!-- draft -->\n---\nphase: 01\n---\n', '---\nphase: 01\n---\n<!-- draft -->\n'],
])('frontmatter with %s is read, and its fix loses nothing', (_, text, mended) => {
  const { frontmatter, problems } = parsePlan(text, { dialect: 'gsd' })
  expect(frontmatter.fields.get('phase').value.value).toBe('01')
  expect(problems.map(({ fix }) => applyChanges(text, fix.changes))).toEqual([mended])
})

test('each nested value sits under its own parent', () => {
  const plan = read(`must_haves:
  truths:
    - "Paying works: once"
  artifacts:
    - path: src/a.ts
      exports: [GET, POST]
    - path: src/b.ts
      min_lines: 30
  key_links:
    - from: src/a.ts
      to: /api/pay`)
  const under = (parent, key) =>
    entryOf(field(plan, 'must_haves'), parent).items.map((item) => values(entryOf(item, key)))
  expect(values(entryOf(field(plan, 'must_haves'), 'truths'))).toEqual(['Paying works: once'])
  expect(under('artifacts', 'path')).toEqual([['src/a.ts'], ['src/b.ts']])
  expect(under('artifacts', 'exports')).toEqual([['GET', 'POST'], []])
  expect(under('artifacts', 'min_lines')).toEqual([[], ['30']])
  expect(under('key_links', 'to')).toEqual([['/api/pay']])
  expect([...plan.frontmatter.fields.keys()]).toEqual(['must_haves'])
})
