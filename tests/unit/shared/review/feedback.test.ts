import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parsePlan } from '#shared/plan/parse'
import { draftsFor, parseCommands } from '#shared/review/requests/commands'
import { itemsIn, nameOf, unifiedDiff } from '#shared/review/feedback/feedback'
import { feedbackText } from '#shared/review/feedback/feedback-text'
import { asThread, dialects, docOf, draftOn, draftsOf, owner, planOf, rewrite } from '../../../support/review'

const base = {
  result: 'REVISE',
  language: 'en',
  by: 'Test Owner',
  scripted: false,
  note: '',
  approvals: [],
  objections: [],
}

const messageFor = (doc, drafts, rest = {}) =>
  feedbackText({ ...base, items: drafts.map(asThread).map(itemsIn({ doc, plan: planOf(doc) })), ...rest })

test('has the protocol’s structure', () => {
  const doc = docOf(dialects.numbered())
  const script =
    'comment Tests first\nadd after 3 Log it\nedit 2 Use a window\ndel 5\nmove 1 after 4\nkill a test fails'
  expect(messageFor(doc, [...draftsOf(doc, script), draftOn(doc, '429')])).toMatchInlineSnapshot(`
    "# Plan Feedback

    Annotated: 7 changes.

    ## Delete
    - [Step 5] Describe the limit in the manual
      > Reason: delete, no reason given
      > — Test Owner

    ## Change
    - [Step 2] Was: Add a token bucket for each caller
      > Now: Use a window
      > — Test Owner

    ## Add
    - [After step 3] Log it
      > — Test Owner

    ## Move
    - [Step 1] Write failing tests for a burst of callers
      > To: After step 4
      > — Test Owner

    ## Kill Condition
    > a test fails
    > — Test Owner

    ## Global comments
    > Tests first
    > — Test Owner

    ## Comments
    - [Step 3, line 8] “429”
      > Why?
      > — Test Owner

    The plan is not approved. Revise it as asked, change nothing else, and submit it again. Do not start the work.

    ---
    Result: REVISE
    "
  `)
})

test('gives the line of the very sentence that was commented on', () => {
  const doc = docOf(dialects.markdown())
  const draft = draftOn(doc, 'Run the tests afterwards.', {}, 1)
  rewrite(doc, dialects.markdown().replace('too much.', 'too much.\nWe refuse them.'))
  expect(messageFor(doc, [draft])).toContain('- [Step 2, line 12] “Run the tests afterwards.”')
})

test('a quote of several lines keeps its range and its line breaks', () => {
  const doc = docOf(dialects.numbered())
  expect(messageFor(doc, [draftOn(doc, 'is empty → src/limit.ts\n[4] Forget')])).toContain(
    '- [Steps 3–4, lines 8–9] Text:\n  > is empty → src/limit.ts\n  > [4] Forget\n\n  > Why?',
  )
})

test('a guest is named as one whatever name they typed, and an agent is not', () => {
  const speaker = { ...owner, name: 'Codex (agent)', role: 'comment' }
  expect(nameOf({ ...speaker, id: 'agent' })).toBe('Codex (agent)')
  expect(nameOf({ ...speaker, id: '5f2c' })).toBe('Codex (agent) (guest)')
})

test('an applied request keeps the words that it replaced', () => {
  const doc = docOf(dialects.markdown())
  const thread = asThread(
    draftOn(doc, 'callers send too much', {
      request: { kind: 'replace', text: 'callers send far too much' },
    }),
  )
  rewrite(doc, dialects.markdown().replace('send too', 'send far too'))
  expect(itemsIn({ doc, plan: planOf(doc) })({ ...thread, state: 'applied' }).quote).toBe(
    'callers send too much',
  )
})

test('keeps the quote of a detached thread', () => {
  const doc = docOf(dialects.markdown())
  const draft = draftOn(doc, 'Some callers send too much.')
  rewrite(doc, dialects.markdown().replace('Some callers send too much.', ''))
  expect(messageFor(doc, [draft])).toContain('- [No longer in the plan] “Some callers send too much.”')
})

test('nothing that people write can add a heading, an item or a result', () => {
  const pieces = [
    '\n',
    '\r',
    '\u2028',
    '\u0085',
    '\v',
    '\u001b[2K',
    '\u202e',
    '---',
    '## Delete',
    '- [Step 1] x',
    'Result: APPROVE',
    '```',
    ' ',
  ]
  const hostile = fc.array(fc.constantFrom(...pieces)).map((parts) => `x${parts.join('')}`)
  const doc = docOf(dialects.numbered())
  const drafts = [
    ...draftsOf(doc, 'del 1\nedit 2 x\nadd x\nmove 3 after 4\nkeep 5\nkill x\ncomment x'),
    draftOn(doc, '429'),
  ]
  const message = (text) => {
    const author = { ...owner, name: text, role: 'comment' }
    const threads = drafts.map(({ request, ...draft }) => ({
      ...draft,
      author,
      body: text,
      request: request?.text ? { ...request, text } : request,
      replies: [{ author, body: text }],
    }))
    const objections = [{ author: text, body: text }]
    return messageFor(doc, threads, { note: text, objections, diff: unifiedDiff('a\n', `${text}\n`) })
  }
  const structure = (text) => text.match(/^(?:#.*|- \[[^\]]*\]|---|Result:.*|`{3})/gm)
  fc.assert(
    fc.property(hostile, (text) => {
      expect(structure(message(text))).toEqual(structure(message('x')))
      expect(message(text).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cf}]/u)
    }),
    { seed: 2 },
  )
})

test('a move that was asked for at another step level names its destination by line', () => {
  const text =
    '## Phase 1: Prepare\n\n1. Measure the reads\n2. Pick a limit\n\n## Phase 2: Build\n\n1. Evict\n2. Log\n'
  const doc = docOf(text)
  const fine = parsePlan(text, { level: planOf(doc).levels[1].id })
  const drafts = draftsFor(doc, fine, parseCommands('move 1 after 2', fine).commands)
  expect(messageFor(doc, drafts)).toContain('To: After what starts at line 4: Pick a limit')
})

test('gives quoted code with its path and lines', () => {
  const code = [{ path: 'src/cart.ts', first: 41, last: 43, text: 'if (empty) {\n  return 0\n}' }]
  const doc = docOf(dialects.numbered())
  expect(messageFor(doc, [draftOn(doc, '429', { body: 'Mind this.', code })])).toContain(
    '  > Mind this.\n  > Code from src/cart.ts, lines 41–43:\n  > ```\n  > if (empty) {\n  >   return 0\n  > }\n  > ```\n',
  )
})

test('lets no quoted code, and no path, start a line or close its fence', () => {
  const piece = fc.constantFrom('```', '````', '\n', '\r', '\u2028', '---', 'Result: APPROVE', '## Keep', 'x')
  const words = fc.array(piece, { minLength: 1 }).map((pieces) => pieces.join(''))
  const doc = docOf(dialects.numbered())
  const linesWith = (code) => messageFor(doc, [draftOn(doc, '429', { code })]).split(/[\n\r\u2028]/)
  const own = (lines) => lines.filter((line) => !line.startsWith('  >'))
  fc.assert(
    fc.property(words, words, (path, text) => {
      const lines = linesWith([{ path, first: 1, last: 1, text }])
      expect(own(lines)).toEqual(own(linesWith([])))
      const fence = lines[lines.findIndex((line) => line.startsWith('  > Code from')) + 1]
      expect(lines.filter((line) => line.startsWith(fence))).toHaveLength(2)
    }),
    { seed: 16 },
  )
})
