import type { Plan, Step } from '../../plan/model'
import { cached } from '../cache'
import { scalarField } from '../gsd/frontmatter'
import type { Context } from '../rule'
import type { Source } from '../source'
import { pathsOf } from './additions'

const finished = String.raw`\W{0,6}(?:completed?|done|implemented|shipped|executed|finished|merged)\W{0,6}(?:$|\(|\d|on |in )`
const statusField = new RegExp(`^${finished}`, 'i')
const statusLine = new RegExp(`^[>*_ -]{0,6}status[*_]{0,2}:${finished}`, 'im')
const isDone = (step: Step): boolean => step.done || (step.substeps.length > 0 && step.substeps.every(isDone))

/** Its status says so, or all its steps or boxes are ticked. */
export const saysCarriedOut = cached((plan: Plan) => {
  const opening = plan.text.slice(0, Math.min(1500, plan.steps[0]?.range.from ?? Infinity))
  if (statusField.test(scalarField(plan, 'status')?.value ?? '') || statusLine.test(opening)) return true
  const allTicked =
    /^\s{0,20}[-*] \[x\].*\n(?:.*\n){0,50}?\s{0,20}[-*] \[x\]/im.test(plan.text) &&
    !/[-*] \[[ ~]\]/.test(plan.text)
  return allTicked || (plan.steps.length > 0 && plan.steps.every(isDone))
})

/** One file that exists already is a mistake in the plan. Most of them, and at least two, show that it has run. */
export function showsCarriedOut(plan: Plan, source: Source): boolean {
  const created = new Set(
    pathsOf(plan)
      .filter(
        ({ intent, tentative, done, value }) =>
          intent === 'create' && !tentative && !done && /\/.*[^/]$/.test(value),
      )
      .map(({ value }) => value),
  )
  const there = [...created].filter((path) => source.kindOf(path) === 'file').length
  return there >= 2 && there >= created.size * 0.75
}

/** The code no longer shows what the plan started from. GSD records that in a summary; a prose plan has to show it. */
export const isCarriedOut = ({ plan, facts }: Context) =>
  facts.past ||
  (!facts.phase && (saysCarriedOut(plan) || (!!facts.source && showsCarriedOut(plan, facts.source))))
