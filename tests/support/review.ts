import * as Y from 'yjs'
import { parsePlan } from '#shared/plan/parse'
import { createAnchor } from '#shared/review/anchors/anchors'
import { draftsFor, parseCommands } from '#shared/review/requests/commands'
import { diffText } from '#shared/review/text/diff'
import { changeText, textOf } from '#shared/review/documents'

export const titles = [
  'Write failing tests for a burst of callers',
  'Add a token bucket for each caller',
  'Answer 429 when the bucket is empty',
  'Forget callers who have been idle',
  'Describe the limit in the manual',
]

const task = (title, number) => `<task type="auto">
  <name>Task ${number}: ${title}</name>
  <files>src/${title.split(' ')[0].toLowerCase()}.ts</files>
  <action>${title}, and nothing else.</action>
  <verify>npm test</verify>
  <done>The tests pass.</done>
</task>`

const numberedBy = (steps, line, between) => steps.map((title, index) => line(title, index + 1)).join(between)

/** The same plan in each dialect, from its step titles. */
export const dialects = {
  numbered: (steps = titles) => `# Plan: Rate limiting

**Files:** 3 files | **Risk:** LOW | **Time:** ~20 min

## Steps
${numberedBy(steps, (title, number) => `[${number}] ${title} → src/limit.ts`, '\n')}

## Out of scope
- Quotas for each account

## Risks
- An office shares one address.
`,
  markdown: (steps = titles) => `# Rate limiting

Some callers send too much.

${numberedBy(steps, (title, number) => `## Step ${number}: ${title}\n\nRun the tests afterwards.`, '\n\n')}

## Risks

An office shares one address.
`,
  gsd: (steps = titles) => `---
phase: 01-limits
plan: "01"
wave: 1
---

<objective>
Limit each caller.
</objective>

<tasks>

${numberedBy(steps, task, '\n\n')}

</tasks>
`,
}

export function docOf(text) {
  const doc = new Y.Doc()
  textOf(doc).insert(0, text)
  return doc
}

export const planOf = (doc) => parsePlan(textOf(doc).toJSON())

/** Writes the whole text anew, as an agent does. */
export const rewrite = (doc, text) => changeText(doc, diffText(textOf(doc).toJSON(), text), 'agent')

/** The range of a copy of these words, counted from 0. */
export function rangeOf(text, words, copy = 0) {
  const from = text.split(words, copy + 1).join(words).length
  return { from, to: from + words.length }
}

export const draftOn = (doc, words, rest = {}, copy = 0) => ({
  id: crypto.randomUUID(),
  target: { kind: 'text', anchor: createAnchor(doc, rangeOf(textOf(doc).toJSON(), words, copy)) },
  body: 'Why?',
  ...rest,
})

export const draftsOf = (doc, script) =>
  draftsFor(doc, planOf(doc), parseCommands(script, planOf(doc)).commands)

export const owner = { id: 'owner', name: 'Test Owner', color: '#000000', role: 'owner' }

export const asThread = (draft) => ({ author: owner, at: 0, round: 1, state: 'open', replies: [], ...draft })
