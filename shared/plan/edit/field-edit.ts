import { editBetween } from '../edit-between'
import type { Plan, Step } from '../model'
import { parsePlan } from '../parse'
import { splitTarget } from '../markdown/step-files'
import { fieldRange, indented, sharedIndent } from './step-form'
import { applyChanges, type Range, type TextChange } from '../text'
import { escapeTagText } from '../tags/vocabulary'

type Locate = (plan: Plan, step: Step) => Range | undefined

/** Whether the plan, so changed, has the same steps and holds the new text within that one field. */
function staysInField(plan: Plan, step: Step, locate: Locate, change: TextChange): boolean {
  const after = parsePlan(applyChanges(plan.text, [change]), { dialect: plan.dialect, level: plan.level })
  const growth = after.text.length - plan.text.length
  const changed = after.steps[step.number - 1]
  const [was, is] = [locate(plan, step), changed && locate(after, changed)]
  return (
    after.steps.length === plan.steps.length &&
    after.problems.length <= plan.problems.length &&
    changed?.range.to === step.range.to + growth &&
    was !== undefined &&
    is?.from === was.from &&
    is.to === was.to + growth
  )
}

/**
 * The change that gives a field a new text, in the form that `formOf` shows, and touches only what differs.
 * There is none if the field is not written yet, or if its one line must be written anew to keep the plan whole.
 * Throws a RangeError rather than write a field of several lines anew.
 */
export function editInPlace(plan: Plan, step: Step, name: string, text: string): TextChange | undefined {
  // Text that brings its own `<automated>` replaces the whole element, and not only the command.
  const locate: Locate = text.trimStart().startsWith('<automated>')
    ? (_, { fields }) => fields.find((field) => field.name === name)?.range
    : (each, itsStep) => fieldRange(each, itsStep, name)
  const range = locate(plan, step)
  if (!range) return undefined
  const source = plan.text.slice(range.from, range.to)
  // A new `→ path` in a title is meant for the step's files.
  if (name === 'name' && splitTarget(text) && !splitTarget(source)) return undefined

  const written = indented(text.trim(), sharedIndent(source))
  const { from, to, growth } = editBetween(source, written)
  const typed = written.slice(from, to + growth)
  const change = (step.tag ? [typed, escapeTagText(typed)] : [typed])
    .map((insert) => ({ from: range.from + from, to: range.from + to, insert }))
    .find((each) => staysInField(plan, step, locate, each))
  if (change || name === 'name' || written === '' || !source.includes('\n')) return change
  throw new RangeError(
    `That text would not stay inside the ${name} of step ${step.number}. Look for a tag, a code fence or a list that it leaves open or ends, or make the change in the editor.`,
  )
}
