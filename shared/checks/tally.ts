import type { Report } from './model'
import type { Tally } from './reference'
import { counted } from './wording'

const standings = { found: 'found', new: 'new', wrong: 'wrong', unchecked: 'not checked' } as const

export const sumOfTallies = (tallies: Tally[]): Tally =>
  tallies.reduce(
    (sum, each) => ({
      found: sum.found + each.found,
      new: sum.new + each.new,
      wrong: sum.wrong + each.wrong,
      unchecked: sum.unchecked + each.unchecked,
    }),
    { found: 0, new: 0, wrong: 0, unchecked: 0 },
  )

/** "11 references to the code: 6 found, 2 new, 3 wrong". */
export function tallyWords(tally: Tally): string {
  const total = tally.found + tally.new + tally.wrong + tally.unchecked
  const parts = (['found', 'new', 'wrong', 'unchecked'] as const)
    .filter((standing) => tally[standing] > 0)
    .map((standing) => `${tally[standing]} ${standings[standing]}`)
  return total
    ? `${counted(total, 'reference')} to the code: ${parts.join(', ')}`
    : 'No references to the code'
}

/** Why a plan has no tally. */
export const whyNoTally = ({ dimensions }: Pick<Report, 'dimensions'>) =>
  dimensions.find(({ dimension, outcome }) => dimension === 'code' && outcome === 'skipped')?.reason
