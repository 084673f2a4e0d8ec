import type { Plan } from '../../plan/model'
import type { Located } from '../../plan/text'
import { cached } from '../cache'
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
