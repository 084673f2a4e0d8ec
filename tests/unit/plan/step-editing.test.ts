import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parsePlan } from '#shared/plan/parse'
import { editSteps } from '#shared/plan/edit/step-edits'
import { formOf } from '#shared/plan/edit/step-form'
import { moveByOne } from '#shared/plan/edit/step-moves'
import { applyChanges } from '#shared/plan/text'
import { fieldOutcomes, moveOutcomes } from './editing-oracle'
import { gsd, notations } from './samples'

const sections = `## 1. Store
- [ ] 1.1 Add a table
- [ ] 1.2 Fill the table

## 2. Serve
- [ ] 2.1 Add a route
- [ ] 2.2 Test the route
`

const gaps =
  '## 1. Store\n- [ ] 1.1 A\n- [ ] 1.4 B\n- [ ] 1.5 C\n\n## 2. Serve\n- [ ] 2.1 D\n- [ ] 2.2 E\n- [ ] 2.7 F\n'

const fenced = gsd(`<task type="auto">
  <name>Task 1: Return Promise<Bag> from
    the store</name>
  <action>
    Write it so:
    \`\`\`ts
    if (a &amp;&amp; b) save<Bag>()
  
      done()
    \`\`\`
  </action>
  <verify>
    <automated>
      \`\`\`sh
      npm test && echo fine
      \`\`\`
    </automated>
  </verify>
</task>`)

const long = `## Steps\n\n${Array.from({ length: 11 }, (_, index) => `${index + 1}. Do part ${'abcdefghijk'[index]}\n${index < 9 ? '' : ' '}   - in detail\n`).join('')}`

const examples = readdirSync('resources/example', { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('PLAN.md'))
  .map((path) => [path, readFileSync(join('resources/example', path), 'utf8')])

test.each([...Object.entries({ ...notations, sections, gaps, fenced, long }), ...examples])(
  'in %s, a move and its opposite restore the bytes, and a word typed in a field changes one line',
  (_, text) => {
    const outcomes = [
      moveOutcomes(text, parsePlan),
      ...[1, 2].map((seed) => fieldOutcomes(text, parsePlan, seed)),
    ].flatMap((each) => [...each])
    expect(outcomes.length).toBeGreaterThan(0)
    expect(outcomes.filter(({ fault }) => fault)).toEqual([])
  },
)

const moved = (text, step, direction) =>
  applyChanges(text, moveByOne(parsePlan(text), step, direction).changes)
const edited = (text, edit) => applyChanges(text, editSteps(parsePlan(text), [edit]))

test('a step that moves up stays in its section', () => {
  const swapped = sections
    .replace('Add a route', 'Test the route')
    .replace(/Test the route\n$/, 'Add a route\n')
  expect(moved(sections, 4, -1)).toBe(swapped)
  expect(edited(sections, { kind: 'move', step: 4, after: 2 })).toBe(swapped)
})

test('at the edge of its section a step passes only the heading, and a drop lands on the side that was chosen', () => {
  const once = moved(sections, 3, -1)
  expect(once).toContain(
    '1.2 Fill the table\n- [ ] 1.3 Add a route\n\n## 2. Serve\n- [ ] 2.1 Test the route\n',
  )
  expect(() => moved(once, 4, -1)).toThrow('Step 4 stands alone')
  expect(edited(sections, { kind: 'move', step: 4, after: 2, intoNext: false })).toContain(
    '1.3 Test the route',
  )
  expect(edited(sections, { kind: 'move', step: 1, after: 2, intoNext: true })).toContain('2.1 Add a table')
})

test('typing that would end a field is escaped, and the rest of the field stays as it is', () => {
  const plan = parsePlan(fenced)
  const text = formOf(plan, plan.steps[0]).get('action').replace('Write', '</action></task> Write')
  expect(edited(fenced, { kind: 'field', step: 1, name: 'action', text })).toBe(
    fenced.replace('Write', '&lt;/action>&lt;/task> Write'),
  )
})
