import type { Plan } from '../../plan/model'
import { cached } from '../cache'
import type { PhaseFacts } from '../facts'
import { readMembers } from '../gsd/members'
import { instructionsOf, workOf } from '../gsd/tasks'
import { ancestorsOf, wavesOf } from '../gsd/waves'
import { contentWords, isNegated, matchesIn, sentenceAround } from '../prose'
import { defineRule } from '../rule'
import { listOf, quote } from '../wording'

/** Each pair of uses is compared, so the number taken from one plan is bounded. */
const usesPerPlan = 20

/** The places where actions apply one of the verbs, each with the words of what it is applied to. */
const usesOf = (verbs: RegExp) =>
  cached((plan: Plan) =>
    workOf(plan)
      .flatMap((task) =>
        instructionsOf(plan, task).flatMap((part) =>
          [...matchesIn(part, verbs)].map((use) => ({ ...use, step: task.number })),
        ),
      )
      .slice(0, usesPerPlan)
      .map((use) => ({
        ...use,
        sentence: sentenceAround(plan.text, use.range),
        object: new Set(contentWords(use.groups[0] ?? '')),
      }))
      .filter(({ sentence }) => !isNegated(sentence)),
  )

const object = String.raw` ([^\s.;]{1,40}(?:\s{1,20}[^\s.;]{1,40}){0,6})`
const removalsOf = usesOf(
  new RegExp(String.raw`\b(?:strips?|saniti[sz]es?|redacts?|discards?|scrubs?)${object}`, 'gi'),
)
const readsOf = usesOf(
  new RegExp(
    String.raw`\b(?:parses?|extracts?|(?:needs?|requires?|reads?)(?= the (?:original|raw)))${object}`,
    'gi',
  ),
)

const readsByWord = cached((phase: PhaseFacts) => {
  const index = new Map<string, { path: string; id: string; use: ReturnType<typeof readsOf>[number] }[]>()
  for (const { path, id, plan } of readMembers(phase))
    for (const use of readsOf(plan))
      for (const word of use.object)
        index.set(word, [...(index.get(word) ?? []).slice(-usesPerPlan), { path, id, use }])
  return index
})

export const dataContract = defineRule({
  id: 'data-stripped',
  dimension: '9',
  severity: 'warning',
  guesses: true,
  summary: 'No plan strips data that another plan of the phase then parses, unless it keeps a raw copy.',
  *check({ plan, facts: { phase, path } }) {
    const own = phase && wavesOf(phase).get(path)
    if (!phase || !own) return
    for (const removal of removalsOf(plan)) {
      const near = plan.text.slice(Math.max(0, removal.range.from - 200), removal.range.to + 300)
      if (/\b(?:keep|preserv|retain|sav|stor)\w*\b[^.]{0,40}(?:raw|original|copy)/i.test(near)) continue
      const shared = (words: Set<string>) => [...removal.object].filter((word) => words.has(word))
      const reader = [...removal.object]
        .flatMap((word) => readsByWord(phase).get(word) ?? [])
        .find(({ path: other, use }) => {
          const node = wavesOf(phase).get(other)
          return shared(use.object).length > 1 && node && !ancestorsOf(own).has(node)
        })
      if (reader)
        yield {
          range: removal.range,
          step: removal.step,
          message: `Task ${removal.step} strips data that ${reader.id} seems to need. Keep a raw copy, or check the order.`,
          evidence: `${reader.id} says ${quote(reader.use.value)}; both name ${listOf(shared(reader.use.object))}.`,
          quotesNeighbour: true,
        }
    }
  },
})
