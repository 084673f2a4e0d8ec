import { sumOfTallies, tallyWords, whyNoTally } from '#shared/checks/tally'
import { counted } from '#shared/checks/wording'
import type { CheckRun } from './model'

/** Sentences on what was checked against the code, and on the plans that were not. */
export function whatWasChecked({ plans }: CheckRun): string[] {
  const tallies = plans.flatMap(({ code }) => code?.tally ?? [])
  const reasons = plans.flatMap((plan) => (plan.code?.tally ? [] : (whyNoTally(plan) ?? [])))
  const notChecked = [...new Set(reasons)].map((reason) => {
    const count = reasons.filter((each) => each === reason).length
    return count === plans.length
      ? reason
      : `${counted(count, 'plan')} not checked against the code: ${reason}`
  })
  return [...(tallies.length ? [`${tallyWords(sumOfTallies(tallies))}.`] : []), ...notChecked]
}
