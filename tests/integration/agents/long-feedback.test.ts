import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { sandbox } from '../../support/integration'
import { claude, codex, fileNamedIn, gemini, longNote, planText, recorded, unfolded } from './payloads'
import { reviewer } from './reviewer'

/** Checks a message that stands in for a long one, and returns the file that it names. */
function expectPointer(box, message, verdict, note = longNote) {
  expect(message).toMatch(new RegExp(`^Verdict from Planroom: ${verdict}\\.`))
  expect(Buffer.byteLength(message)).toBeLessThan(2000)
  const text = box.read(fileNamedIn(message))
  expect(unfolded(text)).toContain(note)
  expect(text).toContain(`Result: ${verdict}`)
  expect(text).not.toMatch(/.{2000}/)
  return fileNamedIn(message)
}

const claudeFolder = (box) =>
  JSON.parse(recorded(box, 'claude-PostToolUse.json')).transcript_path.replace('.jsonl', '')

test('a long approval reaches Claude Code as a file of its session, and is delivered only with its notes', async () => {
  const box = sandbox()
  const window = await reviewer(box)
  const agent = claude(box)
  const hook = agent.submit()
  await window.decide(await window.next(), 'approve', { note: longNote })
  await hook.done
  await expect.poll(window.states).toEqual(['released'])
  const { additionalContext } = (await agent.finish()).hookSpecificOutput
  expect(expectPointer(box, additionalContext, 'APPROVE')).toContain(claudeFolder(box))
  await expect.poll(window.states).toEqual(['delivered'])
})

test('an approval whose notes have nowhere to go releases nobody, and is not delivered', async () => {
  const box = sandbox()
  const window = await reviewer(box)
  box.write(claudeFolder(box), 'A file is in the way.')
  const hook = claude(box).submit()
  await window.decide(await window.next(), 'approve', { note: longNote })
  expect(await hook.answer).toEqual({ systemMessage: expect.stringContaining('cannot be written to') })
  await expect.poll(window.states).toEqual(['undelivered'])
})

test('Codex and `planroom review` are given the verdict and a file, which `forget` erases', async () => {
  const box = sandbox()
  const window = await reviewer(box)
  const hook = codex(box)('Drop the database')
  await window.decide(await window.next(), 'revise', { note: longNote })
  expectPointer(box, (await hook.answer).reason, 'REVISE')

  const command = box.run(['review', box.write('docs/plans/cache.md', planText)])
  const { feedback } = await window.decide(await window.next(), 'deny', { note: longNote })
  const { stdout, stderr } = await command
  expect(stdout).toBe(feedback)
  const file = expectPointer(box, stderr, 'DENY')
  await box.run(['forget', 'docs/plans/cache.md', '--yes'])
  expect(existsSync(file)).toBe(false)
})

test('no character that Gemini CLI would escape is sent with an approval', async () => {
  const box = sandbox()
  const window = await reviewer(box)
  const agent = gemini(box)
  async function approve(note) {
    const hook = agent.submit()
    await window.decide(await window.next(), 'approve', { note })
    await hook.done
    const { additionalContext } = (await agent.finish()).hookSpecificOutput
    expect(additionalContext).not.toMatch(/[<>]/)
    return additionalContext
  }
  expect(await approve('Tests first.')).toMatch(/^Verdict from Planroom: APPROVE\.[^]*\n\| Tests first\./)
  const file = expectPointer(box, await approve('Keep n < 5.'), 'APPROVE', 'Keep n < 5.')
  expect(dirname(file)).toBe(join(agent.path, '../..'))
})
