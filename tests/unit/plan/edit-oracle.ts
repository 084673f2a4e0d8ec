import fc from 'fast-check'
import type { Plan, StepEdit } from '#shared/plan/model'
import { parsePlan } from '#shared/plan/parse'
import { editSteps } from '#shared/plan/edit/step-edits'
import { applyChanges, type TextChange } from '#shared/plan/text'

const plainWording = fc.constantFrom(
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
function expectedSteps(plan: Plan, edits: StepEdit[]) {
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

const isSeparator = (gap: string) => /^[\s,]*(?:---\s*)?$/.test(gap)

/** The text around the runs of steps, and the separators within the runs. */
function partsOf({ text, steps }: Plan) {
  const gaps = [0, ...steps.map(({ range }) => range.to)].map((from, index) =>
    text.slice(from, steps[index]?.range.from),
  )
  const separates = (gap: string, index: number) => index > 0 && index < steps.length && isSeparator(gap)
  return { around: gaps.filter((gap, index) => !separates(gap, index)), separators: gaps.filter(separates) }
}

/**
 * Every byte around the steps must stay. A run that goes altogether takes its own line break and at most one blank
 * line with it, and steps are parted only as the plan parts them, or by plain line breaks where it gives no example.
 */
function otherBytesFault(before: Plan, after: Plan) {
  const [was, is] = [partsOf(before), partsOf(after)]
  const actual = is.around.join('\0')
  let at = 0
  for (const [index, part] of was.around.entries()) {
    const forms = index === 0 ? [part] : [`\0${part}`, part.replace(/^\n\n?/, ''), part.replace(/^\n/, '')]
    const form = forms.find((each) => actual.startsWith(each, at))
    if (form === undefined) return `other text changed near ${JSON.stringify(actual.slice(at, at + 30))}`
    at += form.length
  }
  if (at !== actual.length) return 'text was added at the end'
  const lone = before.steps.length - was.separators.length > 1 || before.steps.length === 1
  const novel = is.separators.find((gap) => !was.separators.includes(gap) && !(lone && /^\n\n?$/.test(gap)))
  return novel === undefined ? undefined : `new separator ${JSON.stringify(novel)}`
}

/** A kill condition replaces the old statement, or is inserted with its heading, and changes nothing else. */
function killFault(plan: Plan, changes: TextChange[]) {
  const old = plan.overview.find(({ name }) => name === 'kill_condition')?.range
  const isOwn = ({ from, to, insert }: TextChange) =>
    old
      ? from === old.from && to === old.to
      : from === to && /^\n{0,2}## Kill Condition\n> .*\n\n?$/.test(insert)
  return changes.length <= 1 && changes.every(isOwn) ? undefined : 'the kill condition changed other text'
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
  const read = (each: string) =>
    parsePlan(each, { dialect: plan.dialect === 'gsd' ? 'gsd' : undefined, level })
  const result = read(text)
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
  const kill = editSteps(
    plan,
    edits.filter(({ kind }) => kind === 'kill'),
  )
  const fault =
    killFault(plan, kill) ??
    otherBytesFault(kill.length > 0 ? read(applyChanges(plan.text, kill)) : plan, result)
  if (fault) return fault
  if (result.problems.length > plan.problems.length) return `new problem: ${result.problems.at(-1).message}`
  if (
    edits.some(({ kind }) => kind === 'kill') &&
    !result.overview.some(({ name }) => name === 'kill_condition') &&
    exactTitles
  )
    return 'no kill condition'
  return undefined
}
