import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parsePlan } from '#shared/plan/parse'
import { applyChanges } from '#shared/plan/text'
import { describeCommand, draftsFor, parseCommands } from '#shared/review/requests/commands'
import { proposesChange, tryRequests } from '#shared/review/requests/requests'
import {
  asThread,
  dialects,
  docOf,
  draftOn,
  draftsOf,
  planOf,
  rewrite,
  titles,
} from '../../../support/review'

const plan = parsePlan(dialects.numbered())

test.each([
  ['del 3', { kind: 'delete', step: 3, reason: '' }],
  ['DEL [3] not needed', { kind: 'delete', step: 3, reason: 'not needed' }],
  ['del 3. Not needed', { kind: 'delete', step: 3, reason: 'Not needed' }],
  ['del 3 to save 2 days', { kind: 'delete', step: 3, reason: 'to save 2 days' }],
  ['ｄｅｌ　３', { kind: 'delete', step: 3, reason: '' }],
  ['edit 2 5 tests, not 9', { kind: 'edit', step: 2, text: '5 tests, not 9' }],
  ['edit ［２］ ３回', { kind: 'edit', step: 2, text: '３回' }],
  ['add after 3 Run it', { kind: 'add', after: 3, text: 'Run it' }],
  ['Add ПОСЛЕ 3 запустить тесты', { kind: 'add', after: 3, text: 'запустить тесты' }],
  ['add [после 3] тесты', { kind: 'add', after: 3, text: 'тесты' }],
  ['add after-sales page', { kind: 'add', text: 'after-sales page' }],
  ['add 30 retries', { kind: 'add', text: '30 retries' }],
  ['add after 5 3 retries', { kind: 'add', after: 5, text: '3 retries' }],
  ['add after step 2 Log it', { kind: 'add', after: 2, text: 'Log it' }],
  ['del 2: 4 does the same', { kind: 'delete', step: 2, reason: '4 does the same' }],
  ['move [4] after [0]', { kind: 'move', step: 4, after: 0 }],
  ['keep 1', { kind: 'keep', step: 1, reason: '' }],
  ['comment ok', { kind: 'comment', text: 'ok' }],
  ['kill tests fail > 3', { kind: 'kill', text: 'tests fail > 3' }],
])('reads %s', (line, command) => expect(parseCommands(line, plan)).toEqual({ commands: [command] }))

test('reads a batch as Windows saves it', () => {
  expect(parseCommands('\uFEFFdel 1\r\n\r\n  OK \r\n', plan)).toEqual({
    commands: [{ kind: 'delete', step: 1, reason: '' }],
    verdict: 'approve',
  })
})

test.each([
  ['del 1\n\nremove 2', 3, '“remove” is no command'],
  ['del 6', 1, 'There is no step 6. The plan has steps 1 to 5.'],
  ['del 0', 1, 'There is no step 0'],
  ['del 3 4', 1, 'one step a line'],
  ['del 3 and 4', 1, 'one step a line'],
  ['keep 1 to 3', 1, 'one step a line'],
  ['del 2 and 4 are duplicates', 1, 'one step a line'],
  ['del 2 & step 4, both done', 1, 'one step a line'],
  ['edit 2 and 4 Merge them', 1, 'one step a line'],
  ['add before 2 X', 1, 'add after N text'],
  ['add 2 X', 1, 'add after N text'],
  ['add at 2 X', 1, 'add after N text'],
  ['add at the start X', 1, 'add after N text'],
  ['add X after 2', 1, 'add after N text'],
  ['add step after 2 X', 1, 'add after N text'],
  ['move 4 after 3', 1, 'Step 4 is already after step 3'],
  ['move 1 after 0', 1, 'already at the start'],
  ['del 3.1', 1, 'a step number'],
  ['edit 2', 1, 'some text'],
  ['add after lunch eat', 1, 'a step number'],
  ['move 2 after 2', 1, 'cannot follow itself'],
  ['move 2 before 1', 1, 'move N after M'],
  ['ok but not step 3', 1, 'nothing more'],
  ['ok\ndel 1', 2, 'Nothing may follow the verdict'],
  ['del 2\nedit 2 Other', 2, 'Line 1 deletes step 2'],
])('refuses %j, naming the line', (script, line, message) =>
  expect(parseCommands(script, plan)).toEqual({ error: { line, message: expect.stringContaining(message) } }),
)

test('the reason for a rejection is its note, and no thread', () =>
  expect(parseCommands('stop wrong approach', plan)).toEqual({
    commands: [],
    verdict: 'deny',
    note: 'wrong approach',
  }))

test('previews a command by the titles of its steps', () => {
  expect(describeCommand({ kind: 'add', after: 2, text: 'x' }, plan)).toBe(`New step after “${titles[1]}”`)
})

const apply = (doc, drafts) =>
  tryRequests({ doc, plan: planOf(doc) }, drafts.map(asThread).filter(proposesChange), parsePlan)

describe.each(Object.entries(dialects))('on a %s plan', (_name, write) => {
  const action = fc.record({ kind: fc.constantFrom('del', 'edit', 'keep', 'none'), add: fc.boolean() })
  const batch = fc.record({
    actions: fc.array(action, { minLength: 5, maxLength: 5 }),
    move: fc.option(fc.uniqueArray(fc.integer({ min: 1, max: 5 }), { minLength: 2, maxLength: 2 })),
  })

  test('any batch gives the expected steps, and leaves every other byte', () => {
    fc.assert(
      fc.property(batch, ({ actions, move }) => {
        fc.pre(actions.filter(({ kind }) => kind !== 'del').length > 1)
        fc.pre(!move || move[0] !== move[1] + 1)
        fc.pre(
          !move || move.every((number) => actions[number - 1].kind !== 'del' && !actions[number - 1].add),
        )
        const lines = actions.flatMap(({ kind, add }, index) => [
          ...(kind === 'none' ? [] : [`${kind} ${index + 1} Other ${index}`]),
          ...(add ? [`add after ${index + 1} New ${index}`] : []),
        ])
        const groups = actions.map(({ kind, add }, index) => [
          ...(kind === 'del' ? [] : [kind === 'edit' ? `Other ${index}` : titles[index]]),
          ...(add ? [`New ${index}`] : []),
        ])
        if (move) groups[move[1] - 1].push(...groups[move[0] - 1].splice(0))
        const doc = docOf(write())
        const before = planOf(doc)
        const script = [...lines, move ? `move ${move[0]} after ${move[1]}` : ''].join('\n')
        const { plan: after, batches, problems } = apply(doc, draftsOf(doc, script))

        expect(problems.size).toBe(0)
        expect(batches.reduce(applyChanges, before.text)).toBe(after.text)
        expect(after.steps.map(({ title }) => title)).toEqual(groups.flat())
        expect(after.steps.map(({ label }) => Number(label.value))).toEqual(
          after.steps.map(({ number }) => number),
        )
        const outside = ({ text, steps }) => [
          text.slice(0, steps[0].range.from),
          text.slice(steps.at(-1).range.to),
        ]
        expect(outside(after)).toEqual(outside(before))
        for (const step of after.steps) {
          const old =
            before.steps[titles.indexOf(step.title)] ?? before.steps[/^Other (\d)/.exec(step.title)?.[1]]
          if (old)
            expect(after.text.slice(step.titleRange.to, step.range.to)).toBe(
              before.text.slice(old.titleRange.to, old.range.to),
            )
        }
      }),
      { seed: 4, numRuns: 80 },
    )
  })

  test('kill creates its section', () => {
    const doc = docOf(write())
    const { overview } = apply(doc, draftsOf(doc, 'kill any test fails')).plan
    expect(overview.find(({ name }) => name === 'kill_condition').value).toContain('any test fails')
  })

  test('a step that moves takes its replaced words along', () => {
    const doc = docOf(write())
    const drafts = [
      ...draftsOf(doc, 'move 3 after 0'),
      draftOn(doc, '429', { request: { kind: 'replace', text: '503' } }),
    ]
    expect(apply(doc, drafts).plan.steps[0].title).toBe('Answer 503 when the bucket is empty')
  })

  test('a request follows its step when the numbers change under it', () => {
    const doc = docOf(write())
    const drafts = draftsOf(doc, 'del 3')
    rewrite(doc, write(['Measure the present load', ...titles]))
    expect(apply(doc, drafts).plan.text).toBe(write(['Measure the present load', ...titles.toSpliced(2, 1)]))
  })
})

test.each([
  ['move 1 after 3\nmove 3 after 4', [1, 3, 2, 0, 4]],
  ['move 3 after 4\nmove 1 after 3', [1, 3, 2, 0, 4]],
  [`del 3\nadd after 2 ${titles[2]}`, [0, 1, 2, 3, 4]],
])('after %j, every request holds', (script, order) => {
  const doc = docOf(dialects.markdown())
  expect(apply(doc, draftsOf(doc, script)).plan.steps.map(({ title }) => titles.indexOf(title))).toEqual(
    order,
  )
})

test('moves in a circle are not applied', () => {
  const doc = docOf(dialects.markdown())
  expect(apply(doc, draftsOf(doc, 'move 1 after 3\nmove 3 after 5\nmove 5 after 1')).problems.size).toBe(3)
})

test('a suggestion is not applied to words that changed since', () => {
  const doc = docOf(dialects.markdown())
  const draft = draftOn(doc, 'callers send too much', { request: { kind: 'replace', text: 'x' } })
  rewrite(doc, dialects.markdown().replace('send too', 'send far too'))
  expect(apply(doc, [draft])).toMatchObject({
    batches: [],
    problems: new Map([[draft.id, 'its text has changed since']]),
  })
})

test('two requests that contradict each other are not both applied', () => {
  const doc = docOf(dialects.numbered())
  const drafts = [...draftsOf(doc, 'edit 2 One'), ...draftsOf(doc, 'del 2')]
  expect([...apply(doc, drafts).problems]).toEqual([[drafts[1].id, 'it contradicts another request']])
})

test.each(['del 2', 'edit 2 Pick two limits', 'add after 2 Ask', 'move 1 after 2'])(
  '“%s”, made at another step level, is refused for that reason',
  (script) => {
    const text =
      '## Phase 1: Prepare\n\n1. Measure the reads\n2. Pick a limit\n\n## Phase 2: Build\n\n1. Evict\n2. Log\n'
    const doc = docOf(text)
    const fine = parsePlan(text, { level: planOf(doc).levels[1].id })
    const { problems } = apply(doc, draftsFor(doc, fine, parseCommands(script, fine).commands))
    expect([...problems.values()]).toEqual(['it names something that is no step as the plan is now counted'])
  },
)
