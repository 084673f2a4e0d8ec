import fc from 'fast-check'
import type { Plan, StepEdit } from '#shared/plan/model'
import { parsePlan } from '#shared/plan/parse'
import { editSteps } from '#shared/plan/step-edits'
import { applyChanges } from '#shared/plan/text'

export const plainWording = fc.constantFrom(
  'Wire up the cart',
  'Обновить схему',
  'キャッシュを追加',
  "Keep a < b && it's fine",
  'Say "yes": #1',
)

export function batches(count: number, wording = plainWording): fc.Arbitrary<StepEdit[]> {
  const step = fc.integer({ min: 1, max: count })
  const after = fc.integer({ min: 0, max: count })
  const kind = <const T>(name: T) => fc.constant(name)
  const edit = fc.oneof(
    fc.record({ kind: kind('delete'), step }),
    fc.record({ kind: kind('edit'), step, text: wording }),
    fc.record({ kind: kind('add'), after, text: wording }),
    fc.record({ kind: kind('move'), step, after }),
    fc.record({ kind: kind('kill'), text: wording }),
  )
  return fc.array(edit, { minLength: 1, maxLength: 6 })
}

/** The batch carried out on a plain list. `from` is a step's number before, or 0 for a new one. */
export function expectedSteps(plan: Plan, edits: StepEdit[]) {
  const list = plan.steps.map(({ number, title }) => ({ from: number, title, edited: false }))
  const indexOf = (number: number) => (number === 0 ? -1 : list.findIndex(({ from }) => from === number))
  for (const edit of edits)
    if (edit.kind === 'move' && edit.step !== edit.after) {
      const moved = list.splice(indexOf(edit.step), 1)
      list.splice(indexOf(edit.after) + 1, 0, ...moved)
    }
  for (const edit of edits) {
    if (edit.kind === 'edit') Object.assign(list[indexOf(edit.step)], { title: edit.text, edited: true })
    if (edit.kind !== 'add') continue
    let at = indexOf(edit.after) + 1
    while (list[at]?.from === 0) at++
    list.splice(at, 0, { from: 0, title: edit.text, edited: true })
  }
  return list.filter(({ from }) => !edits.some((edit) => edit.kind === 'delete' && edit.step === from))
}

const isKillLine = (line: string) => /^## Kill Condition$|^> "/.test(line)

/** The lines that belong to no step, apart from those that only separate steps and the kill condition. */
function otherLines({ text, steps }: Plan) {
  const rest = applyChanges(
    text,
    steps.map(({ range }) => ({ ...range, insert: '' })),
  )
  return rest.split('\n').filter((line) => !/^[\s,]*$|^---\s*$/.test(line) && !isKillLine(line))
}

/** A step's text, less what renumbering may change: its numbers and its indentation. */
const unnumbered = ({ text }: Plan, { range, label }: Plan['steps'][number]) =>
  applyChanges(text.slice(0, range.to), label ? [{ ...label.range, insert: '' }] : [])
    .slice(range.from)
    .replace(/^ +|\d+(?=\.\d)/gm, '')

/** What is wrong with the plan that a batch leaves, if anything. */
export function faultOf(plan: Plan, edits: StepEdit[], { level = undefined, exactTitles = true } = {}) {
  const expected = expectedSteps(plan, edits)
  const text = applyChanges(plan.text, editSteps(plan, edits))
  const result = parsePlan(text, { dialect: plan.dialect === 'gsd' ? 'gsd' : undefined, level })
  // With every step gone, whatever list is left is fairly taken for the steps.
  if (expected.length === 0)
    return plan.steps.some((step) => text.includes(`\n${plan.text.slice(step.range.from, step.range.to)}\n`))
      ? 'a step is left'
      : undefined
  if (result.steps.length !== expected.length) return `${result.steps.length} steps, not ${expected.length}`
  for (const [index, step] of result.steps.entries()) {
    const { from, title, edited } = expected[index]
    if (step.title !== title && (exactTitles || !edited)) return `"${step.title}", not "${title}"`
    if (!edited && unnumbered(result, step) !== unnumbered(plan, plan.steps[from - 1]))
      return `step ${from} changed`
  }
  if (otherLines(result).join('\n') !== otherLines(plan).join('\n')) return 'other text changed'
  if (result.problems.length > plan.problems.length) return `new problem: ${result.problems.at(-1).message}`
  if (
    edits.some(({ kind }) => kind === 'kill') &&
    !result.overview.some(({ name }) => name === 'kill_condition') &&
    exactTitles
  )
    return 'no kill condition'
  return undefined
}
