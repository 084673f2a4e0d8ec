import { deepStrictEqual } from 'node:assert'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createPlanParser, parsePlan } from '#shared/plan/parse'
import { notations } from './samples'

const runs = (numRuns) => ({ seed: 7, numRuns })

const markdown =
  '¦x¦word¦ ¦\n¦\n\n¦    ¦\t¦`¦```¦\n```\n¦\n```markdown\n¦\n~~~\n¦---¦\n---\n¦\n===\n¦"¦: ¦#¦\n## '
const steps = '\n### Step 2: ¦- ¦\n- [ ] ¦\n1. ¦\n[3] ¦> ¦**¦→¦😀¦\u00a0¦| a |\n|---|\n¦&a ¦*a¦[¦{'
const tags =
  '<¦>¦<!--¦\n<!--¦-->¦<task>¦\n<task type="auto">\n¦</task>¦\n</task>\n¦<tasks>¦</tasks>¦<action>¦</action>¦<name>'
const fragment = fc.constantFrom(...[markdown, steps, tags].flatMap((list) => list.split('¦')))
const keystrokes = fc.array(fc.tuple(fc.nat(2000), fc.constantFrom(0, 0, 0, 1, 3, 40), fragment), {
  minLength: 1,
  maxLength: 12,
})
const sample = fc.constantFrom(...Object.values(notations))

function* versions(text, strokes) {
  yield text
  for (const [place, removed, insert] of strokes) {
    const at = place % (text.length + 1)
    text = text.slice(0, at) + insert + text.slice(at + removed)
    yield text
  }
}

function rangesIn(value, found = []) {
  if (typeof value !== 'object' || value === null) return found
  if ('from' in value && 'to' in value) found.push(value)
  for (const inner of value instanceof Map ? value.values() : Object.values(value)) rangesIn(inner, found)
  return found
}

test('any text parses, with every range inside it and the steps in order', () => {
  const soup = fc.array(fragment, { maxLength: 60 }).map((parts) => parts.join(''))
  fc.assert(
    fc.property(
      fc.oneof(sample, soup),
      keystrokes,
      fc.constantFrom(undefined, 'gsd'),
      (start, strokes, dialect) => {
        const text = [...versions(start, strokes)].at(-1)
        const plan = parsePlan(text, { dialect })
        expect(
          rangesIn(plan).filter(({ from, to }) => !(from >= 0 && from <= to && to <= text.length)),
        ).toEqual([])
        expect(
          plan.steps.filter((step, index) => step.range.from < (plan.steps[index - 1]?.range.to ?? 0)),
        ).toEqual([])
      },
    ),
    runs(600),
  )
})

test('a parser that reuses its work reads what a fresh one reads', () => {
  // Node's comparison is several times quicker than `toEqual`.
  fc.assert(
    fc.property(fc.oneof(sample, fc.constant(notations.tasks)), keystrokes, (start, strokes) => {
      const parse = createPlanParser()
      for (const text of versions(start, strokes)) deepStrictEqual(parse(text), parsePlan(text))
    }),
    runs(120),
  )
})
