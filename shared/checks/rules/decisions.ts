import { citationKey, decisionsIn } from '../gsd/citations'
import { citedDecisions } from '../gsd/claims'
import { membersOf, readMembers } from '../gsd/members'
import { usesOf } from '../gsd/usage'
import { contextOf, trackedDecisions, type Decision } from '../neighbours/context'
import { coveredDecisions } from '../neighbours/covered-decisions'
import { eachOnce, turnedDownBy } from '../neighbours/rejections'
import { cached } from '../cache'
import { contentWords, longestFirst, lowerCaseOf, sentenceAround, sentencesOf, whole } from '../prose'
import { definePhaseRule, defineRule, examined } from '../rule'
import { listOf, quote } from '../wording'

const uncovered = definePhaseRule({
  id: 'decision-uncovered',
  dimension: '7',
  severity: 'blocker',
  summary:
    "Some plan cites each locked decision of CONTEXT.md. Where the phase cites no ids but has the decision's words, a warning.",
  *check(phase) {
    const left = new Map(trackedDecisions(phase).map((decision) => [citationKey(decision.id), decision]))
    const plans = left.size ? readMembers(phase) : []
    if (plans.length < membersOf(phase).length) return
    for (const { plan } of plans) for (const key of citedDecisions(plan).keys()) left.delete(key)
    const citesIds = left.size < trackedDecisions(phase).length
    for (const { plan } of plans)
      for (const key of coveredDecisions(plan, phase, left.keys()).keys()) left.delete(key)
    const texts = left.size ? plans.map(({ path, plan }) => ({ path, text: lowerCaseOf(plan) })) : []
    for (const [index, { id, text }] of [...left.values()].entries()) {
      // Comparing words reads every plan, so it is done only for as many decisions as can be listed.
      const words = index < 50 ? longestFirst(contentWords(text.slice(0, 200))).slice(0, 6) : []
      const ranked = texts
        .map(({ path, text: body }) => ({ path, shared: words.filter((word) => body.includes(word)).length }))
        .sort((a, b) => b.shared - a.shared)
      // Text without spaces between its words cannot be compared, and gets the benefit of the doubt.
      const alike = (ranked[0]?.shared ?? 0) * 2 >= words.length || /[\u3040-\u9FFF]/.test(text)
      yield {
        key: 'must_haves',
        fits: ranked.map(({ path }) => path),
        subject: [id, text.slice(0, 60)],
        message: `No plan cites the decision ${id}, ${quote(text, 60)}. Name it in the task that carries it out.`,
        severity: alike && !citesIds ? 'warning' : undefined,
      }
    }
  },
})

const format = definePhaseRule({
  id: 'decision-format',
  dimension: '7',
  severity: 'warning',
  summary: "Decisions in CONTEXT.md are written as `- **D-01:** text`, which GSD's own gate can read.",
  *check(phase) {
    const odd = trackedDecisions(phase).filter((decision) => !decision.parsable)
    if (odd[0])
      yield {
        key: 'phase',
        subject: odd.map(({ id }) => id),
        message: `GSD's gate cannot read ${listOf(odd.map(({ id }) => id))} in CONTEXT.md. Write each as “- **${odd[0].id.replace(/^(?!D\d*-)\D+/, 'D-')}:** text”.`,
      }
  },
})

const mentioned = cached(
  (file: { text: string }) => new Set(decisionsIn(file.text).map(({ id }) => citationKey(id))),
)

const unknown = defineRule({
  id: 'decision-unknown',
  dimension: '7',
  severity: 'warning',
  summary:
    "A decision that the plan cites is in the phase's CONTEXT.md, unless the plan says where else it is from. One that another phase has gets a note.",
  *check({ plan, facts: { phase } }) {
    const context = contextOf(phase)
    const [sample] = context?.decisions.keys() ?? []
    if (!phase || !context || !sample) return
    const series = (key: string) => key.replace(/\d+[a-z]?$/, '')
    for (const [key, { value, range }] of citedDecisions(plan)) {
      if (context.decisions.has(key) || series(key) !== series(sample)) continue
      if (/phase[ -]\d|\bv\d|\bP\d|\w\.md|inherit|carr(?:y|ied)/i.test(sentenceAround(plan.text, range)))
        continue
      const known = (['context', 'research', 'roadmap', 'requirements'] as const).some((kind) => {
        const file = phase.neighbour(kind)
        return file && mentioned(file).has(key)
      })
      if (known) continue
      const elsewhere = phase.otherPhases().some((other) => {
        const file = other.context()
        return file && mentioned(file).has(key)
      })
      yield {
        range,
        subject: value,
        message: `The plan cites ${value}, but its phase's CONTEXT.md has no such decision.`,
        severity: elsewhere ? 'info' : undefined,
      }
    }
  },
})

/** What a decision's first two sentences rule out. A name that it uses twice is skipped, since there is usually an exception. */
function rejectedBy(decision: Decision) {
  const text = decision.text.slice(0, 400).replace(/\s+/g, ' ')
  return [...sentencesOf(whole(text))]
    .slice(0, 2)
    .flatMap(({ value }) => turnedDownBy(value.trim()))
    .filter(({ name }) => text.toLowerCase().split(name.toLowerCase()).length === 2)
    .map((rejection) => ({ ...rejection, decision }))
}

const rejectedIn = cached((decisions: Decision[]) => eachOnce(decisions.flatMap(rejectedBy)))

const contradicted = defineRule({
  id: 'decision-contradicted',
  dimension: '7',
  severity: 'warning',
  guesses: true,
  summary: 'Where a decision says “X, not Y” or “do not use Y”, no task uses Y.',
  *check({ plan, facts: { phase } }) {
    for (const rejection of yield* examined(rejectedIn(trackedDecisions(phase)), 'rejected choices'))
      for (const { range, step } of usesOf(plan, rejection))
        yield {
          range,
          step,
          subject: [rejection.decision.id, rejection.name],
          message: `Task ${step} uses ${quote(rejection.name)}, which ${rejection.decision.id} decided against.`,
          evidence: `${rejection.decision.id} says ${quote(rejection.decision.text, 160)}.`,
        }
  },
})

export const decisionRules = [uncovered, format, unknown, contradicted]
