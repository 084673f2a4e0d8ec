import type { Plan, Step } from '../model'
import { countsOn, relabel, shifted } from './step-numbers'
import { applyChanges, insertAt, replace, type TextChange } from '../text'

/** Whether a heading, or the item of another group, stands between a step and the one before it. */
export function opensSection({ steps, headings }: Plan, { number, group, range }: Step): boolean {
  const before = steps[number - 2]
  if (!before || before.group !== group) return true
  return headings.some(({ range: { from } }) => from >= before.range.to && from < range.from)
}

/** Nothing but blank lines and rules, or the comma of a YAML list. */
export const isSeparator = (gap: string) => /^[\s,]*(?:[-*_]{3,}\s*)?$/.test(gap)

/** A step's own text, with changes that lie inside it. */
export function stepText(text: string, { range }: Step, changes: readonly TextChange[]): string {
  const inside = changes.map(({ from, to, insert }) => ({
    from: from - range.from,
    to: to - range.from,
    insert,
  }))
  return applyChanges(text.slice(range.from, range.to), inside)
}

const gapBetween = (text: string, one: Step, other: Step) =>
  text.slice(Math.min(one.range.to, other.range.to), Math.max(one.range.from, other.range.from))

type Side = 'before' | 'after'

/** Takes a step away with the gap on the side `leaves`, and puts both down on the side `lands` of `beside`. */
function carry(step: Step, written: string, gap: string, leaves: Side, beside: Step, lands: Side) {
  const { from, to } = step.range
  return [
    replace(leaves === 'before' ? { from: from - gap.length, to } : { from, to: to + gap.length }, ''),
    lands === 'before'
      ? insertAt(beside.range.from, written + gap)
      : insertAt(beside.range.to, gap + written),
  ]
}

/** The numbers stay where they are, and so does whatever stands between the two. */
function swap({ text }: Plan, step: Step, other: Step, towards: Side): TextChange[] {
  const written = stepText(text, step, relabel(text, step, other.label?.value))
  return [
    ...carry(step, written, gapBetween(text, step, other), towards, other, towards),
    ...relabel(text, other, step.label?.value),
  ]
}

/**
 * The new labels when a step passes the heading between it and `other`, leaving `left` behind. Numbers that run on
 * through the sections stay, as does one number for all. Otherwise the later section's numbers make room, or close up.
 */
function labelsAcross(plan: Plan, step: Step, other: Step, left: Step): Map<Step, string | undefined> {
  const isDown = step.number < other.number
  const [earlier, later] = isDown ? [step, other] : [other, step]
  const labels = new Map<Step, string | undefined>()
  if (!step.label || !other.label || step.label.value === left.label?.value) return labels
  if (countsOn(earlier.label?.value, later.label?.value)) return labels
  labels.set(step, isDown ? other.label.value : shifted(other.label.value, 1))
  for (const each of plan.steps.slice(step.number)) {
    if (each !== other && opensSection(plan, each)) break
    labels.set(each, shifted(each.label?.value, isDown ? 1 : -1))
  }
  return labels
}

/** The step joins the next section at its near end. It takes its separator along, and so can bring it back. */
function cross(plan: Plan, step: Step, other: Step, towards: Side): TextChange[] {
  const { text, steps } = plan
  const back = towards === 'before' ? 'after' : 'before'
  const left = steps[2 * step.number - other.number - 1]
  const gap = left && gapBetween(text, step, left)
  if (!left || gap === undefined || !isSeparator(gap))
    throw new RangeError(
      `Step ${step.number} stands alone in its part of the plan, which would be left empty. To move it all the same, drag it.`,
    )
  const labels = labelsAcross(plan, step, other, left)
  const relabelled = (each: Step) => relabel(text, each, labels.get(each))
  return [
    ...carry(step, stepText(text, step, relabelled(step)), gap, back, other, back),
    ...steps.flatMap((each) => (each === step ? [] : relabelled(each))),
  ]
}

/**
 * Moves a step by one place, such that the opposite move restores every byte. Inside its section it changes places
 * with its neighbour. At the section's edge it passes only the heading, so no other step ever changes section.
 * Returns the step's number afterwards too. Throws a RangeError, saying why, when it cannot move.
 */
export function moveByOne(
  plan: Plan,
  number: number,
  direction: 1 | -1,
): { changes: TextChange[]; number: number } {
  const [step, other] = [plan.steps[number - 1], plan.steps[number - 1 + direction]]
  if (!step || !other) throw new RangeError(`Step ${number} cannot move further.`)
  const towards = direction === 1 ? 'after' : 'before'
  return opensSection(plan, direction === 1 ? other : step)
    ? { changes: cross(plan, step, other, towards), number }
    : { changes: swap(plan, step, other, towards), number: other.number }
}
