import { describe, expect, it } from 'vitest'
import { check, checkpoint, gsdPlan, humanCheck, task } from '../fixture'

const withTask = (children, attributes?) => check(gsdPlan({}, [task(children, attributes)]))

const attended = (...tasks) =>
  check(
    gsdPlan({ autonomous: 'false' }, [task(), ...tasks]).replace(
      '</execution_context>',
      '@references/checkpoints.md\n$&',
    ),
  )

describe('a task', () => {
  it.each(['name', 'files', 'action', 'verify', 'done'])('needs <%s>', (name) => {
    expect(withTask({ [name]: undefined }).found).toMatchObject([
      {
        rule: 'task-missing-field',
        dimension: '2',
        severity: 'blocker',
        message: `Task 1 has no <${name}>.`,
        at: '<task type="auto">',
        step: 1,
      },
    ])
  })

  it.each(['read_first', 'acceptance_criteria'])('should have <%s>', (name) => {
    expect(withTask({ [name]: undefined }).brief).toEqual(['warning task-missing-guidance'])
  })

  it.each([' ', 'TBD', '<automated> </automated>', '<!-- later -->'])(
    'has an empty field in %j',
    (verify) => {
      expect(withTask({ verify }).found).toMatchObject([
        { message: 'Task 1 has an empty <verify>.', at: '<verify>' },
      ])
    },
  )

  it('may be a tracer, test-first in either shape, or named by an attribute', () => {
    expect(withTask({}, 'type="tracer"').found).toEqual([])
    expect(withTask({}, 'type="tdd"').found).toEqual([])
    expect(
      withTask({ action: undefined, behavior: 'Sums', implementation: 'Use reduce()' }, 'type="tdd"').found,
    ).toEqual([])
    expect(withTask({ name: undefined }, `name="Sum" type='auto'`).found).toEqual([])
    expect(withTask({}, 'type="auto" tdd="true"').found).toMatchObject([
      { message: 'Task 1 has no <behavior>.' },
    ])
  })

  it('has a known type, and a near miss is mended', () => {
    expect(withTask({}, 'type="banana"').found).toMatchObject([
      { rule: 'task-type-unknown', severity: 'blocker', at: 'banana', fix: undefined },
    ])
    expect(withTask({}, 'type="Auto"').fixed()).toBe(gsdPlan())
    expect(withTask({}, '').fixed()).toBe(gsdPlan().replace('"auto"', '"auto" '))
  })

  it('is needed, unless the plan has a feature', () => {
    expect(check(gsdPlan({}, [])).of('tasks-missing')).toHaveLength(1)
    const feature =
      '<feature><name>Sum</name><files>src/basket.ts</files><behavior>Sums</behavior><implementation>reduce()</implementation></feature>'
    expect(check(gsdPlan({ type: 'tdd' }, []).replace(/<tasks>[^]*/, feature)).found).toEqual([])
  })
})

describe('a checkpoint', () => {
  it('needs autonomous: false, whatever the order of its attributes', () => {
    const report = check(gsdPlan({}, [task(), humanCheck.replace('type=', 'gate="blocking" type=')]))
    expect(report.of('checkpoint-needs-human')).toMatchObject([
      { severity: 'blocker', at: 'true', fix: { title: 'Set to false' } },
    ])
    expect(report.fixed()).toContain('autonomous: false\n')
  })

  it('needs the children of its own type, and no action', () => {
    expect(attended(humanCheck).found).toEqual([])
    expect(
      attended(checkpoint('human-action', { action: 'Sign up' })).found.map(({ message }) => message),
    ).toEqual(['instructions', 'verification', 'resume-signal'].map((name) => `Task 2 has no <${name}>.`))
  })

  it('gets only a note for having no name', () => {
    expect(attended(humanCheck.replace(/ *<name>.*\n/, '')).brief).toEqual(['info checkpoint-unnamed'])
  })

  it('has a known gate', () => {
    expect(attended(humanCheck.replace('type=', 'gate="maybe" type=')).brief).toEqual([
      'warning task-bad-attribute',
    ])
  })

  const option = '<option id="a"><name>A</name><pros>Fast</pros><cons>Dear</cons></option>\n'
  const decision = (options) =>
    checkpoint('decision', { decision: 'Which?', options, 'resume-signal': 'Pick' })

  it('offers complete options', () => {
    expect(attended(decision(option + option)).found).toEqual([])
    expect(attended(decision(option + option.replace('Dear', ''))).found).toMatchObject([
      { message: 'Option 2 of task 2 has no <cons>.' },
    ])
  })

  it('comes before a task that cannot be undone', () => {
    const oneWay = task().replace('</task>', '<reversibility rating="one-way">Sends mail</reversibility>\n$&')
    expect(attended(oneWay).brief).toEqual(['warning one-way-without-decision'])
    expect(attended(decision(option + option), oneWay).found).toEqual([])
  })
})

describe('wording', () => {
  it.each([
    [{ action: 'Write:\n```ts\nconst a = 1\n```\n' }, 'warning action-has-code'],
    [{ action: 'Implement the basket' }, 'warning action-vague'],
    [{ action: 'Align the look of the basket with the rest of the shop' }, 'warning action-vague'],
    [{ acceptance_criteria: '- The page looks correct' }, 'warning criterion-subjective'],
    [{ verify: 'echo "done"' }, 'blocker verify-cannot-fail'],
    [{ verify: '<automated>echo "a; b" &amp;&amp; true</automated>' }, 'blocker verify-cannot-fail'],
    [{ verify: '<automated>npm test || true</automated>' }, 'warning verify-hides-failure'],
    [{ verify: '<automated>git diff --stat HEAD~2</automated>' }, 'warning verify-counts-commits'],
  ])('flags %j', (children, finding) => expect(withTask(children).brief).toEqual([finding]))

  it.each([
    { action: 'Delete src/old.ts' },
    { action: '在购物车页面的底部显示所有商品的总价和数量' },
    { acceptance_criteria: '- `total()` works correctly for 3 lines' },
    { verify: 'echo hi | grep hi' },
    { verify: 'npm test && echo ok' },
  ])('accepts %j', (children) => expect(withTask(children).found).toEqual([]))
})

describe('scope', () => {
  it.each([
    [3, []],
    [4, ['warning too-many-tasks']],
    [5, ['blocker too-many-tasks']],
  ])('with %i tasks and a checkpoint', (tasks, findings) => {
    expect(attended(...Array(tasks - 1).fill(task()), humanCheck).brief).toEqual(findings)
  })

  it.each([
    [10, []],
    [11, ['warning too-many-files']],
    [14, ['warning too-many-files']],
    [15, ['blocker too-many-files']],
  ])('with %i files', (files, findings) => {
    const more = Array.from({ length: files - 1 }, (_, index) => `src/${index}.ts`)
    expect(
      check(gsdPlan({ files_modified: `[src/basket.ts, ./src/basket.ts, ${more.join(', ')}]` })).brief,
    ).toEqual(findings)
  })

  it("holds the estimate to the project's budget", () => {
    const text = gsdPlan({ estimate: '{tokens: 120000}' })
    expect(check(text).brief).toEqual(['warning estimate-over-budget'])
    expect(check(text, { config: '{"workflow": {"smart_zone_tokens": 150000}}' }).found).toEqual([])
  })
})
