import type { Plan } from '../../plan/model'
import type { Located, Range } from '../../plan/text'
import { cached } from '../cache'
import type { PhaseFacts } from '../facts'
import { citedDecisions } from '../gsd/claims'
import { letter, longestFirst, lowerCaseOf } from '../prose'
import { contextOf, type Decision } from './context'

const betweenWords = new RegExp(`[^${letter}\\d]+`, 'g')

const spaced = (text: string) => ` ${text.toLowerCase().replace(betweenWords, ' ').trim()} `

const openingOf = cached(({ text }: Decision) => {
  const words = spaced(text.slice(0, 300)).trim().split(' ').slice(0, 6)
  const [longest] = longestFirst(words)
  return words.length === 6 && longest ? { phrase: ` ${words.join(' ')} `, words, longest } : undefined
})

/** GSD also takes a decision's first six words for a mention of it. */
function openingWords(plan: Plan, decision: Decision): Range | undefined {
  const opening = openingOf(decision)
  if (!opening) return undefined
  const text = lowerCaseOf(plan)
  const reach = opening.phrase.length + 30
  for (
    let at = text.indexOf(opening.longest);
    at !== -1;
    at = text.indexOf(opening.longest, at + opening.longest.length)
  ) {
    const near = text.slice(Math.max(0, at - reach), at + reach)
    if (opening.words.every((word) => near.includes(word)) && spaced(near).includes(opening.phrase))
      return { from: at, to: at + opening.longest.length }
  }
  return undefined
}

/** Each search reads the whole plan, so there is a bound on how many decisions are sought by their words. */
const soughtByWords = 100

/** The decisions of the phase's CONTEXT.md that a plan takes up, by their key. */
export function coveredDecisions(
  plan: Plan,
  phase: PhaseFacts,
  among?: Iterable<string>,
): Map<string, Located> {
  const decisions = contextOf(phase)?.decisions
  const covered = new Map<string, Located>()
  let searches = 0
  for (const key of among ?? decisions?.keys() ?? []) {
    const decision = decisions?.get(key)
    if (!decision) continue
    const range =
      citedDecisions(plan).get(key)?.range ??
      (searches++ < soughtByWords ? openingWords(plan, decision) : undefined)
    if (range) covered.set(key, { value: decision.id, range })
  }
  return covered
}
