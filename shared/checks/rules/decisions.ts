import { citationKey, decisionsIn } from '../gsd/citations'
import { citedDecisions, coveredDecisions } from '../gsd/claims'
import { membersOf, readMembers } from '../gsd/members'
import { instructionsOf, workOf } from '../gsd/tasks'
import { contextOf, trackedDecisions } from '../neighbours/context'
import { cached } from '../cache'
import {
  contentWords,
  isNegated,
  lineAround,
  longestFirst,
  lowerCaseOf,
  mayName,
  namePattern,
  matchesIn,
  sentenceAround,
  wordCount,
} from '../prose'
import { definePhaseRule, defineRule } from '../rule'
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
        message: `GSD's gate cannot read ${listOf(odd.map(({ id }) => id))} in CONTEXT.md. Write each as “- **${odd[0].id}:** text”.`,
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
        message: `The plan cites ${value}, but its phase's CONTEXT.md has no such decision.`,
        severity: elsewhere ? 'info' : undefined,
      }
    }
  },
})

/** Each decision or idea is looked for in every task, so the number that are examined is bounded. */
const examined = 100

const rejectedIn = cached(({ text }: { text: string }) => {
  const choice =
    /(?:,| —|\() ?(?:not|NOT|instead of|rather than) (`[\w@./-]{3,40}`|[A-Z][\w-]{2,30}|[a-z]{4,20}(?: [a-z]{3,20})?)(?=\)|\.?\s*$|[.;] )/
  const rejected = choice.exec(text.slice(0, 300))?.[1]
  return rejected && /^\W*use\b/i.test(text) ? rejected.replaceAll('`', '') : undefined
})

const contradicted = defineRule({
  id: 'decision-contradicted',
  dimension: '7',
  severity: 'warning',
  guesses: true,
  summary: 'Where a decision says “use X, not Y”, no action uses Y.',
  *check({ plan, facts: { phase } }) {
    for (const decision of trackedDecisions(phase).slice(0, examined)) {
      const rejected = rejectedIn(decision)
      if (!rejected || !mayName(plan, rejected)) continue
      const pattern = namePattern([rejected])
      for (const task of workOf(plan))
        for (const { range } of instructionsOf(plan, task).flatMap((part) => [...matchesIn(part, pattern)])) {
          const { before } = lineAround(plan.text, range)
          const chosen =
            /\b(?:use|using|with|via|install|add|implement|build|create|as|in) (?:an? |the )?`?$/i.test(
              before.slice(-30),
            )
          if (!chosen || isNegated(sentenceAround(plan.text, range))) continue
          yield {
            range,
            step: task.number,
            message: `Task ${task.number} uses ${quote(rejected)}, which ${decision.id} decided against.`,
            evidence: `${decision.id} says ${quote(decision.text, 160)}.`,
          }
          break
        }
    }
  },
})

const ideasIn = cached(({ deferred }: { deferred: string[] }) => {
  const ideas = deferred
    .slice(0, examined)
    .filter((idea) => wordCount(idea) < 8 && contentWords(idea).length > 1)
  return ideas.map((idea) => idea.replace(/^(?:add|adding|an?|the) /i, '').replaceAll('`', ''))
})

const deferred = defineRule({
  id: 'deferred-idea-built',
  dimension: '7',
  severity: 'warning',
  guesses: true,
  summary: 'No task builds an idea that CONTEXT.md defers.',
  *check({ plan, facts: { phase } }) {
    const context = contextOf(phase)
    const ideas = context && ideasIn(context).filter((idea) => mayName(plan, idea))
    if (!ideas?.length) return
    const pattern = namePattern(ideas)
    for (const task of workOf(plan)) {
      const title = {
        value: plan.text.slice(task.titleRange.from, task.titleRange.to),
        range: task.titleRange,
      }
      for (const { value, range } of [title, ...instructionsOf(plan, task)].flatMap((part) => [
        ...matchesIn(part, pattern),
      ])) {
        const sentence = sentenceAround(plan.text, range)
        const builds =
          /\b(?:add|build|create|implement|introduce|support|include|enable)\b[^.:]{0,30}$/i.test(
            lineAround(plan.text, range).before.slice(-50),
          )
        if (!builds || isNegated(sentence) || /later|future|phase \d|todo|follow-up/i.test(sentence)) continue
        yield {
          range,
          step: task.number,
          message: `Task ${task.number} seems to build ${quote(value)}, which CONTEXT.md defers.`,
          evidence: `It is among the deferred ideas, and the task says ${quote(sentence, 160)}.`,
        }
        break
      }
    }
  },
})

export const decisionRules = [uncovered, format, unknown, contradicted, deferred]
