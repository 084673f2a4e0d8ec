import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sandbox } from '../../support/integration'
import { claude, codex, gemini, planText, recorded } from './payloads'
import { reviewer } from './reviewer'

const decisionOf = async (hook) => (await hook.answer).hookSpecificOutput.decision

test('Gemini CLI gets the feedback, then the pass, then the notes', async () => {
  const box = sandbox()
  const window = await reviewer(box)
  await box.run(['setup', 'gemini', '--yes'])
  const [, pass] = /"review_pass":"([^"]+)"/.exec(box.read(join(box.home, '.gemini/policies/planroom.toml')))
  const agent = gemini(box)

  const first = agent.submit()
  const wait = await window.next()
  expect(wait).toMatchObject({ agentName: 'Gemini CLI', root: box.project, path: agent.path })
  await window.decide(wait, 'revise', { on: [[2, 'データは残す 🙂', { kind: 'delete' }]] })
  expect(await first.answer).toEqual({ decision: 'deny', reason: expect.stringContaining('データは残す 🙂') })
  expect(first.output.stdout).toMatch(/^[ -~]+\n$/)

  box.write(agent.path, '# Cache plan\n\n1. Add a cache\n')
  const second = agent.submit()
  await window.decide(await window.next(), 'approve', {
    edit: ['a cache', 'an LRU cache'],
    note: 'Tests first.',
  })
  expect(await second.answer).toEqual({
    decision: 'allow',
    hookSpecificOutput: {
      hookEventName: 'BeforeTool',
      tool_input: { plan_filename: 'cache.md', review_pass: pass },
    },
  })
  expect((await agent.finish()).hookSpecificOutput.additionalContext).toMatch(
    /Tests first\.[^]*read it again/,
  )
  expect(await agent.finish()).toEqual({})
  expect(window.queue).toMatchObject([{ title: 'Cache plan', state: 'delivered' }])
})

test("Gemini CLI's dialog decides on automatic edits, and a no there brings no notes", async () => {
  const box = sandbox()
  const window = await reviewer(box)
  const agent = gemini(box)
  const hook = agent.submit({ tool_input: { plan_filename: 'cache.md', review_pass: 'made-up' } })
  await window.decide(await window.next(), 'approve', { editMode: 'auto', note: 'Tests first.' })
  expect(await hook.answer).toEqual({
    systemMessage: expect.stringContaining('automatically accept edits'),
    hookSpecificOutput: { hookEventName: 'BeforeTool', tool_input: { plan_filename: 'cache.md' } },
  })
  expect(await agent.finish({ tool_response: { returnDisplay: 'Rejected (no feedback)' } })).toEqual({})
})

test('a Conductor track shows its plan, and cancel stops the turn', async () => {
  const box = sandbox()
  const window = await reviewer(box)
  const plan = box.write('conductor/tracks/cache_20270101/plan.md', planText)
  const hook = gemini(box, {
    folder: box.path('conductor'),
    name: 'tracks/cache_20270101/index.md',
    text: '- [Plan](./plan.md)\n',
  }).submit()
  const wait = await window.next()
  expect(wait.path).toBe(plan)
  await window.decide(wait, 'cancel')
  expect(await hook.answer).toEqual({ continue: false, stopReason: expect.stringContaining('not approved') })
})

test('Claude Code gets a rejection as a plain deny, and an approval with its text and mode', async () => {
  const box = sandbox()
  const window = await reviewer(box)
  const agent = claude(box)
  const first = agent.submit()
  await window.decide(await window.next(), 'deny', { note: 'No cache.' })
  expect(await decisionOf(first)).toEqual({ behavior: 'deny', message: expect.stringContaining('No cache.') })

  const second = agent.submit()
  await window.decide(await window.next(), 'approve', {
    edit: ['a cache', 'an LRU cache'],
    editMode: 'auto',
    note: 'Tests first.',
  })
  expect(await decisionOf(second)).toEqual({
    behavior: 'allow',
    updatedInput: { plan: planText.replace('a cache', 'an LRU cache'), planFilePath: agent.path },
    updatedPermissions: [{ type: 'setMode', mode: 'acceptEdits', destination: 'session' }],
  })
  expect((await agent.finish()).hookSpecificOutput.additionalContext).toContain('Tests first.')
})

test("an answer in Claude Code's terminal closes the review, and is no approval", async () => {
  const box = sandbox()
  const window = await reviewer(box)
  const agent = claude(box)
  const hook = agent.submit()
  await window.next()
  expect(await agent.finish()).toEqual({})
  expect(await hook.answer).not.toHaveProperty('hookSpecificOutput')
  await expect.poll(() => window.queue).toEqual([])
  expect((await box.run(['verify', agent.path])).code).toBe(1)
})

test("Codex's plan is kept in the data folder, and one that has had its review is not reopened", async () => {
  const box = sandbox()
  const window = await reviewer(box)
  const stopAt = codex(box)
  const first = stopAt('Drop the database')
  const wait = await window.next()
  expect(wait.path).toContain(box.data)
  expect(box.read(wait.path)).toBe(planText)
  await window.decide(wait, 'revise', { edit: ['a cache', 'an LRU cache'], note: 'Keep the data.' })
  expect(await first.answer).toEqual({
    decision: 'block',
    reason: expect.stringMatching(/Keep the data\.[^]*Add an LRU cache/),
  })

  const second = stopAt('Test the cache')
  expect(await window.next()).toMatchObject({ plan: wait.plan })
  // This revision leaves the reviewer's edit out, which must not pass unnoticed.
  await expect(window.decide(wait, 'approve')).rejects.toThrow('removed an edit')
  const [{ passages }] = (await window.host.send('plan.open', { plan: wait.plan })).status.setAside
  expect(passages).toMatchObject([{ ours: expect.stringContaining('LRU') }])
  await window.host.send('passages.settle', { plan: wait.plan, passages: [passages[0].id], choice: 'let-go' })
  await window.decide(wait, 'approve', { note: 'Tests first.' })
  expect((await second.answer).reason).toMatch(/Tests first\.[^]*approved/)
  expect(await stopAt('The plan is approved').answer).toEqual({})
  expect(await stopAt('The work is done').answer).toEqual({})
})

test('bad input and a missing or empty plan are denied, with the cause', async () => {
  const box = sandbox()
  await box.serve()
  const answerTo = async (agent, input) => JSON.parse((await box.run(['hook', agent], { input })).stdout)
  expect(await answerTo('gemini', '{"cwd":')).toEqual({
    decision: 'deny',
    reason: expect.stringContaining('not a JSON object'),
  })
  expect((await answerTo('claude', '{}')).hookSpecificOutput.decision).toMatchObject({ behavior: 'deny' })
  expect(await answerTo('codex', '')).toEqual({ systemMessage: expect.stringContaining('not approved') })

  box.write('outside.md', planText)
  const agent = gemini(box, { text: '\n' })
  const reasonFor = async (plan_filename) =>
    (await agent.submit({ tool_input: { plan_filename } }).answer).reason
  expect(await reasonFor('cache.md')).toContain('is empty')
  expect(await reasonFor('other.md')).toContain('There is no plan')
  expect(await reasonFor(box.path('outside.md'))).toContain('There is no plan')

  const other = claude(box)
  expect((await decisionOf(other.submit({ tool_input: {} }))).message).toContain('Write the plan file first')
  rmSync(other.path)
  expect(await decisionOf(other.submit())).toEqual({
    behavior: 'deny',
    message: expect.stringContaining('does not exist'),
  })
})

test('with no host to be had, Gemini CLI is denied and Claude Code keeps its dialog', async () => {
  const box = sandbox()
  box.write(box.data, 'A file is in the way.')
  expect(await gemini(box).submit().answer).toMatchObject({ decision: 'deny' })
  expect(await claude(box).submit().answer).toEqual({ systemMessage: expect.stringContaining('terminal') })
})

test('with no display the hook starts a host and gives directions, and a signal denies', async () => {
  const box = sandbox()
  const input = recorded(box, 'gemini-BeforeTool.json')
  gemini(box, { id: JSON.parse(input).session_id })
  const hook = box.start(['hook', 'gemini'], { input })
  await expect.poll(() => hook.output.stderr).toContain('planroom serve')
  expect(hook.output.stderr).not.toContain(box.address().token)
  await hook.kill('SIGTERM')
  if (process.platform !== 'win32') expect(JSON.parse(hook.output.stdout)).toMatchObject({ decision: 'deny' })
})
