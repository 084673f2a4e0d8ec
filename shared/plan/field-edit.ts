import type { Plan, Step } from './model'
import { parsePlan } from './parse'
import type { StepWriter } from './step-writer'
import { applyChanges, replace, type TextChange } from './text'

const fieldOf = (step: Step | undefined, name: string) => step?.fields.find((field) => field.name === name)

/** Whether the plan, so changed, has the same steps and holds the new text within that one field. */
function staysInField(plan: Plan, step: Step, name: string, change: TextChange): boolean {
  const after = parsePlan(applyChanges(plan.text, [change]), { dialect: plan.dialect, level: plan.level })
  const growth = after.text.length - plan.text.length
  const changed = after.steps[step.number - 1]
  const range = fieldOf(changed, name)?.range
  return (
    after.steps.length === plan.steps.length &&
    after.problems.length <= plan.problems.length &&
    changed?.range.to === step.range.to + growth &&
    range?.from === change.from &&
    range.to === change.to + growth
  )
}

/** A field's new text goes in as it is written, with its tags, fences and indentation, unless that would break the plan. */
export function editField(
  plan: Plan,
  step: Step,
  name: string,
  text: string,
  writer: StepWriter,
): TextChange[] {
  const range = fieldOf(step, name)?.range
  const change = range && replace(range, text.trim())
  const losesCommand = range && plan.text.startsWith('<automated>', range.from) && !text.includes('</')
  return change && !losesCommand && staysInField(plan, step, name, change)
    ? [change]
    : writer.setField(step, name, text)
}
