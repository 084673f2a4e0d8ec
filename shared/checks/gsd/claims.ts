import type { Plan } from '../../plan/model'
import type { Located } from '../../plan/text'
import { cached } from '../cache'
import type { PhaseFacts } from '../facts'
import { contextOf } from '../neighbours/context'
import { citationKey, decisionsIn, requirementsIn } from './citations'
import { listField } from './frontmatter'

/** The requirement ids in a plan's frontmatter, by their key. */
export const claimedRequirements = cached((plan: Plan) => {
  const claimed = new Map<string, Located>()
  for (const { value, range } of ['requirements', 'requirements_addressed'].flatMap((key) =>
    listField(plan, key),
  )) {
    const ids = requirementsIn(value.replace(/\s\(.*/s, '')).map(({ id }) => id)
    for (const id of ids.length ? ids : [value]) claimed.set(citationKey(id), { value: id, range })
  }
  return claimed
})

/** The first mention of each decision id in a plan, by its key. A mention in a comment is none. */
export const citedDecisions = cached((plan: Plan) => {
  const cited = new Map<string, Located>()
  const text = plan.text.replace(/<!--(?:(?!<!--)[^]){0,2000}?-->/g, (comment) => ' '.repeat(comment.length))
  for (const { id, at } of decisionsIn(text))
    if (!cited.has(citationKey(id)))
      cited.set(citationKey(id), { value: id, range: { from: at, to: at + id.length } })
  return cited
})

/** GSD also takes a decision's first six words for a mention of it. */
function openingWords(plan: Plan, text: string): Located | undefined {
  const words =
    text
      .slice(0, 300)
      .match(/[\p{L}\d]+/gu)
      ?.slice(0, 6) ?? []
  if (words.length < 6 || !words.every((word) => /^\w+$/.test(word))) return undefined
  const match = new RegExp(`\\b${words.join('[\\W_]{1,20}')}\\b`, 'i').exec(plan.text)
  return match
    ? { value: match[0], range: { from: match.index, to: match.index + match[0].length } }
    : undefined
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
    const mention =
      citedDecisions(plan).get(key) ??
      (searches++ < soughtByWords ? openingWords(plan, decision?.text ?? '') : undefined)
    if (decision && mention) covered.set(key, { value: decision.id, range: mention.range })
  }
  return covered
}
