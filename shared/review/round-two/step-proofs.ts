import { cached } from '../../checks/cache'
import type { Plan, Step } from '../../plan/model'
import { lettered } from '../text/likeness'

/** What became of the old plan's steps, and what was asked of them. */
export interface StepFates {
  before: Plan
  after: Plan
  matches: Map<Step, Step>
  /** The reverse of `matches`. */
  origins: Map<Step, Step>
  askedToMove: ReadonlySet<Step>
  askedToDelete: ReadonlySet<Step>
  /** New steps that have the title of one that was asked for. */
  askedNew: ReadonlySet<Step>
}

/** Where a step was sent: after an old step, or to one end of the plan. */
export type Destination = Step | 'start' | 'end'

/** Whether a step may stand between another and the one that it was sent after. */
const isArrival = ({ origins, askedToMove }: StepFates, step: Step) => {
  const old = origins.get(step)
  return !old || askedToMove.has(old)
}

function arrivalsFrom(fates: StepFates, first: number, direction: 1 | -1): Step[] {
  const run: Step[] = []
  for (let step = fates.after.steps[first]; step; step = fates.after.steps[step.number - 1 + direction]) {
    run.push(step)
    if (!isArrival(fates, step)) break
  }
  return run
}

/** The steps that stand in the gap which an old step left, or after it. The last may be one that was there before. */
function stepsAfter(fates: StepFates, old: Step | undefined): Step[] {
  const { before, matches, askedToMove } = fates
  let leader = old
  while (leader && (!matches.has(leader) || (leader !== old && askedToMove.has(leader))))
    leader = before.steps[leader.number - 2]
  return arrivalsFrom(fates, (leader && matches.get(leader)?.number) ?? 0, 1)
}

/** The steps of the new plan that stand at a destination. There are none if its step went unasked. */
export function stepsAt(fates: StepFates, destination: Destination): Step[] {
  if (destination === 'end') return arrivalsFrom(fates, fates.after.steps.length - 1, -1)
  if (destination === 'start') return arrivalsFrom(fates, 0, 1)
  const known = fates.matches.has(destination) || fates.askedToDelete.has(destination)
  return known ? stepsAfter(fates, destination) : []
}

/** Whether a step stands where it was sent. It is in that step's section, and only steps that were asked for, or sent to the same place, may come between. */
export function standsAt(
  fates: StepFates,
  step: Step,
  destination: Destination,
  sentThere: ReadonlySet<Step>,
) {
  const there = stepsAt(fates, destination)
  const mayPrecede = (other: Step) => {
    const old = fates.origins.get(other)
    return old ? sentThere.has(old) : fates.askedNew.has(other)
  }
  const beside = typeof destination === 'object' ? fates.matches.get(destination) : undefined
  return (
    (!beside || beside.group === step.group) &&
    there.includes(step) &&
    there.slice(0, there.indexOf(step)).every(mayPrecede)
  )
}

/** Each line by its words alone, so that a new number or marker does not hide it. */
const linesOf = (text: string) =>
  text
    .split('\n')
    .map((line) => ` ${lettered(line).join(' ')} `)
    .filter((line) => line.trim())

const tally = (lines: string[]) => {
  const counts = new Map<string, number>()
  for (const line of lines) counts.set(line, (counts.get(line) ?? 0) + 1)
  return counts
}

const lineCounts = cached(({ text }: Plan) => tally(linesOf(text)))

function linesWith(plan: Plan, words: string): number {
  let found = 0
  for (const [line, count] of lineCounts(plan)) if (line.includes(words)) found += count
  return found
}

/** New steps that nobody asked for, where a step that is gone stood. One of them may be that step in other words. */
export const standIns = (fates: StepFates, old: Step) =>
  fates.matches.has(old)
    ? []
    : stepsAfter(fates, old).filter((step) => !fates.origins.has(step) && !fates.askedNew.has(step))

/** A step is gone if no step took its place, and neither its title nor a line that only it had is left elsewhere. */
export function isGone(fates: StepFates, old: Step): boolean {
  const { before, after, matches } = fates
  if (matches.has(old) || standIns(fates, old).length > 0) return false
  const own = [...tally(linesOf(before.text.slice(old.range.from, old.range.to)))]
  if (own.some(([line, count]) => lineCounts(before).get(line) === count && lineCounts(after).has(line)))
    return false
  const [title] = linesOf(old.title)
  return !title || linesWith(after, title) < Math.max(1, linesWith(before, title))
}
