import type { Plan } from '../../plan/model'
import { cached } from '../cache'
import type { PhaseFacts } from '../facts'
import { readMembers } from '../gsd/members'
import { instructionsOf, workOf } from '../gsd/tasks'
import { runsBefore } from '../gsd/waves'
import { contentWords, isNegated, matchesIn, sentenceAround } from '../prose'
import { defineRule, examined } from '../rule'
import { listOf, quote } from '../wording'

/** Each removal is compared with the readers of each of its words, so only this many readers are kept for a word. */
const readersKept = 20

/** The places where actions apply one of the verbs, each with the words of what it is applied to. */
const usesOf = (verbs: RegExp) =>
  cached((plan: Plan) =>
    workOf(plan)
      .flatMap((task) =>
        instructionsOf(plan, task).flatMap((part) =>
          [...matchesIn(part, verbs)].map((use) => ({ ...use, step: task.number })),
        ),
      )
      .map((use) => ({
        ...use,
        sentence: sentenceAround(plan.text, use.range),
        object: new Set(contentWords(use.groups[0] ?? '')),
      }))
      .filter(({ sentence }) => !isNegated(sentence)),
  )

const word = String.raw`(?:[^\s.;]|\.(?=\w)){1,40}`
const object = String.raw` (${word}(?:\s{1,20}${word}){0,6})`
// “Strip” is a noun too.
const beforeVerb = String.raw`(?:^\s{0,20}|\n[ \t]{0,20}|[-.,:;*] |\b(?:and|then|to|that|which|must|should|will|it|first|also) )`
// Code and files are removed and read too, so these everyday verbs count only when data follows.
const ofData = String.raw`(?= (?:[\w\x60]{1,40} ){1,3}(?:fields?|data|metadata|columns?|tags|markup|headers)\b)`
const removalsOf = usesOf(
  new RegExp(
    String.raw`\b(?:strips?|saniti[sz]es?|redacts?|discards?|scrubs?|truncates?|(?:removes?|drops?|deletes?|omits?)${ofData})(?<=${beforeVerb}\w+)${object}`,
    'gi',
  ),
)
const readsOf = usesOf(
  new RegExp(
    String.raw`\b(?:parses?|extracts?|(?:needs?|requires?|reads?|uses?|renders?|shows?)(?:(?= the (?:full )?(?:original|raw))|${ofData}))${object}`,
    'gi',
  ),
)

const readsByWord = cached((phase: PhaseFacts) => {
  const index = new Map<string, { path: string; id: string; use: ReturnType<typeof readsOf>[number] }[]>()
  for (const { path, id, plan } of readMembers(phase))
    for (const use of readsOf(plan))
      for (const word of use.object)
        index.set(word, [...(index.get(word) ?? []).slice(-readersKept), { path, id, use }])
  return index
})

export const dataContract = defineRule({
  id: 'data-stripped',
  dimension: '9',
  severity: 'warning',
  guesses: true,
  summary: 'No plan strips data that another plan of the phase then parses, unless it keeps a raw copy.',
  *check({ plan, facts: { phase, path } }) {
    if (!phase || readMembers(phase).length < 2) return
    for (const removal of yield* examined(removalsOf(plan), 'removals of data')) {
      const near = plan.text.slice(Math.max(0, removal.range.from - 200), removal.range.to + 300)
      if (
        /^\w+ [=(]/.test(removal.value) ||
        /\b(?:keep|preserv|retain|sav|stor)\w*\b[^.]{0,40}(?:raw|original|copy)/i.test(near)
      )
        continue
      const shared = (words: Set<string>) => [...removal.object].filter((word) => words.has(word))
      const reader = [...removal.object]
        .flatMap((word) => readsByWord(phase).get(word) ?? [])
        .find(
          ({ path: other, use }) =>
            other !== path && shared(use.object).length > 1 && !runsBefore(phase, other, path),
        )
      if (reader)
        yield {
          range: removal.range,
          step: removal.step,
          subject: reader.id,
          message: `Task ${removal.step} strips data that ${reader.id} seems to need. Keep a raw copy, or check the order.`,
          evidence: `${reader.id} says ${quote(reader.use.value)}; both name ${listOf(shared(reader.use.object))}.`,
        }
    }
  },
})
