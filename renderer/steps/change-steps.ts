import type { Plan, Step, StepEdit } from '#shared/plan/model'
import type { TextChange } from '#shared/plan/text'
import { editSteps } from '#shared/plan/edit/step-edits'
import { prepareAnchors } from '../threads/compose'
import { complain } from '../ui/toasts'
import { reveal, setShown, shown } from '../workspace/plan/shown'

export function selectStep(step: Step, focus = false): void {
  setShown({ activeStep: step.number })
  reveal(focus ? step.titleRange : step.range, focus)
  if (!focus) prepareAnchors()
}

/** Makes one undoable change, and then selects the step with that number. Says whether it could. */
export function changePlan(work: (plan: Plan) => { changes: TextChange[]; number: number }): boolean {
  const { parse, editor } = shown()
  try {
    const { changes, number } = work(parse())
    editor.current?.change(changes)
    const step = parse().steps[number - 1] ?? parse().steps.at(-1)
    if (step) selectStep(step)
    return true
  } catch (error) {
    complain(error)
    return false
  }
}

export const changeSteps = (edits: StepEdit[], select: number) =>
  changePlan((plan) => ({ changes: editSteps(plan, edits), number: select }))
