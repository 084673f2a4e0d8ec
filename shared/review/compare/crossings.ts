import type { Plan, Step } from '../../plan/model'
import { linesIn } from '../../plan/lines'
import { lastPassing } from '../../plan/sorted'
import { stepAt } from '../../plan/step-lookup'
import { uniquePairs } from '../text/alignment'
import { lettered } from '../text/likeness'

/** The lines outside a plan's steps, such as headings and parent tasks, each known by its words. */
const outsideLines = (plan: Plan) =>
  linesIn(plan.text, { from: 0, to: plan.text.length })
    .filter(({ from }) => !stepAt(plan, from))
    .map(({ from, to }) => {
      const line = plan.text.slice(from, to)
      return { from, line, key: lettered(line).join(' ') + (line.includes('</') ? '/' : '') }
    })

/**
 * The steps that have passed a heading or other text, each with the line that it now stands under. Their order may be as
 * it was. Only lines that both plans have exactly once count, and a step has passed one if it has others on both sides.
 */
export function crossings(before: Plan, after: Plan, matches: Map<Step, Step>): Map<Step, string> {
  const [old, fresh] = [outsideLines(before), outsideLines(after)]
  const pairs = uniquePairs(
    old.map(({ key }) => key),
    fresh.map(({ key }) => key),
  )
  const oldMarks = pairs.flatMap(([index]) => old[index] ?? [])
  const newMarks = pairs.flatMap(([, index]) => fresh[index] ?? []).sort((a, b) => a.from - b.from)
  const around = (marks: typeof old, { range }: Step) => {
    const above = lastPassing(marks, ({ from }) => from < range.from)
    return [marks[above], marks[above + 1]]
  }
  const crossed = new Map<Step, string>()
  for (const [step, now] of matches) {
    const [was, is] = [around(oldMarks, step), around(newMarks, now)]
    if (was.every((mark, side) => mark?.key !== is[side]?.key)) crossed.set(step, is[0]?.line ?? '')
  }
  return crossed
}
