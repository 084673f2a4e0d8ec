import { expect, test } from 'vitest'
import { parsePlan } from '#shared/plan/parse'
import { stepAt } from '#shared/plan/step-lookup'
import { applyChanges } from '#shared/plan/text'
import { taskSkeleton, taskTypes } from '#shared/plan/tags/vocabulary'
import { gsd, task } from './samples'

const titles = ({ steps }) => steps.map(({ title }) => title)
const pairs = (fields) => fields.map(({ name, value }) => [name, value])
const withAction = (action) => gsd(task(1, 'A', action), task(2, 'B', '\n```\nrun\n```\n'))
const quoted = task(9, 'Quoted')

test.each([
  'Return Promise<Post[]> if a < b && c, for **/*.ts.',
  'Run show <name>, then <Cart /> and <output>.',
  'Write `<task>`, `</action>` and `</task>`.',
  `\n\`\`\`xml\n<tasks>\n${quoted}\n</tasks>\n\`\`\`\n`,
  `\n\`\`\`\`md\n\`\`\`\n${quoted}\n\`\`\`\n\`\`\`\`\n`,
  `\n    ~~~\n${quoted}\n    ~~~\n`,
  `\n<!--\n${quoted}\n-->\n`,
  'Search for "<!--" and a stray ` mark.',
])('an action keeps its text, and hides or adds no task: %j', (action) => {
  const plan = parsePlan(withAction(action))
  expect([titles(plan), plan.problems]).toEqual([['A', 'B'], []])
  const { from, to } = plan.steps[0].fields[0].range
  expect(plan.text.slice(from, to)).toBe(action.trim())
})

test.each([
  ['in an action', withAction('\n```ts\nopen\n')],
  ['before the tasks', withAction('x').replace('<tasks>', '```\n<tasks>')],
  [
    'until a later section',
    gsd(task(1, 'A'), task(2, 'B'))
      .replace('<tasks>', '```\n<tasks>')
      .replace('Write the summary.', '```\nx\n```'),
  ],
  ['between tasks', withAction('x').replace('</task>', '</task>\n```')],
])('a fence left open %s hides no task', (_, text) => {
  const plan = parsePlan(text)
  expect([titles(plan), plan.problems.map(({ kind }) => kind)]).toEqual([['A', 'B'], ['unclosed-fence']])
})

test('a fence around the only tasks of a plan does not hide them', () => {
  const plan = parsePlan(gsd(task(1, 'A')).replace(/<tasks>[^]*<\/tasks>/, '```xml\n$&\n```'))
  expect([titles(plan), plan.problems]).toEqual([['A'], []])
  expect(titles(parsePlan(`${plan.text}\n${task(2, 'B')}`))).toEqual(['B'])
})

test('a task in a comment or a closed fence between tasks is no step', () => {
  expect(
    titles(
      parsePlan(
        gsd(
          task(1, 'A'),
          `<!--\n${quoted}\n-->`,
          `\`\`\`\n${quoted}\n\`\`\``,
          `<!-- next --> ${task(2, 'B')}`,
        ),
      ),
    ),
  ).toEqual(['A', 'B'])
})

test.each(['task', 'action', 'automated', 'name', 'objective', 'tasks'])(
  'an unclosed <%s> is reported once, and its fix closes it',
  (name) => {
    const sound = withAction('x')
    const plan = parsePlan(sound.replace(new RegExp(`\\n*</${name}>`), ''))
    expect(plan.problems).toMatchObject([
      { kind: 'unclosed-tag', message: expect.stringContaining(`<${name}>`) },
    ])
    expect(plan.steps.map(({ fields }) => pairs(fields))).toEqual(
      parsePlan(sound).steps.map(({ fields }) => pairs(fields)),
    )
    expect(parsePlan(applyChanges(plan.text, plan.problems[0].fix.changes)).problems).toEqual([])
  },
)

test('a stray closing tag is reported, and its fix removes the line', () => {
  const { problems, text } = parsePlan(`${withAction('x')}</content>\n`)
  expect(applyChanges(text, problems[0].fix.changes)).toBe(withAction('x'))
})

test('a task has its files, its decoded commands and its options', () => {
  const { steps } = parsePlan(
    gsd(
      `<task tdd="true" type='auto' name="Store">
  <files>
    - \`app/(shop)/[id]/page.tsx\` (new, small)
    - src/*.{ts,js}, Makefile
  </files>
  <verify><automated>a &amp;&amp; b</automated><fails_when>it exits 1</fails_when></verify>
</task>`,
      `<task gate="blocking" type="checkpoint:decision">
  <decision>Which store?</decision>
  <options>
    <option id="a"><name>Cookie</name><pros>Small</pros></option>
  </options>
</task>`,
    ),
  )
  expect(steps).toMatchObject([
    { title: 'Store', type: 'auto', pauses: false },
    { title: 'Which store?', pauses: true },
  ])
  expect(steps[0].files.map(({ value }) => value)).toEqual([
    'app/(shop)/[id]/page.tsx',
    'src/*.{ts,js}',
    'Makefile',
  ])
  expect(steps.flatMap(({ fields }) => pairs(fields))).toEqual([
    ['verify', 'a && b\nfails when: it exits 1'],
    ['decision', 'Which store?'],
    ['option', 'Cookie\npros: Small'],
  ])
})

test('a GSD plan takes its title and overview from its objective and frontmatter', () => {
  const { title, overview } = parsePlan(withAction('x'))
  expect(title).toBe('Keep a basket between visits')
  expect(pairs(overview).slice(1)).toEqual([
    ['wave', '1'],
    ['depends_on', '04-01'],
    ['requirements', 'BAG-01, BAG-02'],
    ['truths', 'A shopper can empty the basket'],
    ['artifacts', 'src/basket.ts: Basket state'],
    ['key_links', 'src/page.ts → src/basket.ts: import'],
    ['user_setup', 'till: Payments'],
  ])
})

test('a feature or task headings stand in for tasks', () => {
  expect(titles(parsePlan(`${gsd()}<feature>\n  <name>Totals</name>\n</feature>\n`))).toEqual(['Totals'])
  const { steps, text } = parsePlan(gsd('### Task 1: Totals\nAdd them up.'))
  expect(text.slice(steps[0].range.from, steps[0].range.to)).toBe('### Task 1: Totals\nAdd them up.')
})

test('a prose plan that quotes a task stays a prose plan', () => {
  expect(parsePlan(`# Notes\n\n\`\`\`xml\n<tasks>\n${quoted}\n</tasks>\n\`\`\`\n`).dialect).toBe('markdown')
})

test.each(taskTypes)('the skeleton of $name has every required child', ({ name, required }) => {
  const [step] = parsePlan(gsd(taskSkeleton(name, 1, 'A </name> b'))).steps
  expect(step).toMatchObject({ type: name, title: 'A </name> b' })
  expect(step.tag.children.map((child) => child.name)).toEqual(expect.arrayContaining([...required]))
})

test('an offset belongs to the step whose lines hold it', () => {
  const plan = parsePlan(withAction('x'))
  const { from, to } = plan.steps[1].range
  expect([from - 1, from, to, to + 1].map((offset) => stepAt(plan, offset)?.number)).toEqual([
    undefined,
    2,
    2,
    undefined,
  ])
})
