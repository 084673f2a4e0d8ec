import { editSteps } from '#shared/plan/edit/step-edits'
import { formOf } from '#shared/plan/edit/step-form'
import { moveByOne } from '#shared/plan/edit/step-moves'
import { applyChanges } from '#shared/plan/text'
import { seeded } from '../../support/seeded'

/** What a function returns, or the refusal that a person would be shown. */
function tried(work) {
  try {
    return work()
  } catch (error) {
    if (error instanceof RangeError && /^(?:Step|That)/.test(error.message)) return error
    throw error
  }
}

/** Each step's section by its title. Titles repeat, so the pairs are compared as a sorted list. */
const sectionsOf = (steps, except) =>
  steps
    .filter(({ number }) => number !== except)
    .map(({ title, group }) => `${group}: ${title}`)
    .join('\n')

/** Moves each step down and up again, and up and down again, as the keys in the step list do. */
export function* moveOutcomes(text, read) {
  const plan = read(text)
  for (const step of plan.steps)
    for (const direction of [1, -1] as const) {
      if (!plan.steps[step.number - 1 + direction]) continue
      const what = `step ${step.number} ${direction === 1 ? 'down' : 'up'}`
      const there = tried(() => moveByOne(plan, step.number, direction))
      if (there instanceof Error) {
        yield { what, outcome: `refused (${there.message.replace(/^Step \d+ |[,.].*/g, '')})` }
        continue
      }
      const moved = read(applyChanges(text, there.changes))
      const back = tried(() => moveByOne(moved, there.number, direction === 1 ? -1 : 1))
      const twin = plan.steps[step.number - 1 + direction].title === step.title
      const fault =
        moved.text === text && !twin
          ? 'nothing moved'
          : moved.steps[there.number - 1]?.title !== step.title
            ? 'the step is not where it was sent'
            : sectionsOf(moved.steps, there.number) !== sectionsOf(plan.steps, step.number)
              ? 'another step changed its place or its section'
              : back instanceof Error || applyChanges(moved.text, back.changes) !== text
                ? 'the way back did not restore the bytes'
                : undefined
      yield { what, outcome: 'restored', fault }
    }
}

const word = 'zebra'

/** How many lines differ, between the lines that both texts start and end with. */
function changedLines(before, after) {
  const [was, is] = [before.split('\n'), after.split('\n')]
  while (was.length > 0 && was.at(-1) === is.at(-1)) for (const lines of [was, is]) lines.pop()
  const same = was.findIndex((line, index) => line !== is[index])
  return Math.max(was.length, is.length) - (same === -1 ? was.length : same)
}

/** Types one word into each field of each step, between two words that the seed picks, and saves as the dialog does. */
export function* fieldOutcomes(text, read, seed) {
  const plan = read(text)
  const { pick } = seeded(seed)
  for (const step of plan.steps)
    for (const [name, value] of formOf(plan, step)) {
      const gaps = [...value.matchAll(/(?<=\p{L}) (?=\p{L})/gu)].map(({ index }) => index)
      const at = gaps.length > 0 ? pick(gaps) : value.split('\n')[0].length
      const typed = `${value.slice(0, at)} ${word}${value.slice(at)}`
      const changes = tried(() => editSteps(plan, [{ kind: 'field', step: step.number, name, text: typed }]))
      const after = changes instanceof Error ? text : applyChanges(text, changes)
      const onlyTheWord = [` ${word}`, word].some((each) => after.replace(each, '') === text)
      const lines = changedLines(text, after)
      yield {
        what: `${name} of step ${step.number}`,
        outcome: onlyTheWord ? 'changed only by the word' : 'changed in one line',
        fault: lines === 1 && after.includes(word) ? undefined : `${lines} lines changed`,
      }
    }
}
