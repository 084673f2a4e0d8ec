import type { Plan } from '../../plan/model'
import { cached } from '../cache'
import type { PhaseFacts } from '../facts'
import { citationKey, decisionsIn } from '../gsd/citations'
import { contentOf, instructionsOf, workOf, type Task } from '../gsd/tasks'
import { trackedDecisions, type Decision } from '../neighbours/context'
import { contentWords, isNegated, lineAround, matchesIn, sentenceAround, withoutCode } from '../prose'
import { defineRule } from '../rule'
import { quote } from '../wording'

/** Phrases that say that less will be delivered. A word such as “stub” or “v1” alone says no such thing. */
const reduction = new RegExp(
  String.raw`\b(?:${[
    String.raw`(?:static|hard-?cod(?:ed?|ing)|stub(?:bed|s)?|placeholder|skip(?:ped)?|fake|mock(?:ed)?)\b[^.;\n]{0,50}?\bfor now`,
    String.raw`for now\b[^.;\n]{0,30}?\b(?:static|hard-?cod(?:ed?|ing)|stub|placeholder|skip)`,
    'future enhancement',
    String.raw`(?:stub|placeholder|v1)(?: \w+)? (?:for|of) (?=D-\d)`,
    String.raw`(?:full|real|complete|proper) [^.;\n]{0,50}?\b(?:(?:comes?|be added|be done) later|in (?:v2(?![.\w])|a (?:future|later) (?:phase|release|version)))`,
    String.raw`(?:wired?|connect(?:ed)?|hook(?:ed)?)(?: it)?(?: up)? later`,
    '(?:basic|simplified|stub|static) (?:version|v1)',
    String.raw`dynamic in (?:the |a )?future`,
    String.raw`(?:for|in|as an?) v1(?![.\w/])[^.;\n]{0,50}?\b(?:only|just|static|hard-?cod(?:ed?|ing)|stub|skip)`,
    String.raw`(?:only|just|static|hard-?cod(?:ed?|ing)|stub|skip)\b[^.;\n]{0,50}?\b(?:for|in) v1(?!\.\d|[\w/])`,
    String.raw`v1 (?:stub|only|version)`,
    'as a (?:stub|v1)(?!\\.\\d)',
  ].join('|')})\b`,
  'gi',
)

const hint = /[Ff]or now|[Ff]uture|later|[cde] version|\b[vV]1\b(?!\.\d)|v2|[Ss]tub|[Pp]laceholder/

/** The decision that a sentence is about: one that it cites, one that its task cites, or one whose words it has. */
function decisionAt(sentence: string, cited: Decision[], decisions: ReadonlyMap<string, Decision>) {
  const named = decisionsIn(sentence)
    .map(({ id }) => decisions.get(citationKey(id)))
    .find(Boolean)
  if (named) return { decision: named, sure: true }
  const words = new Set(contentWords(sentence))
  const shared = ({ text }: Decision) =>
    new Set(contentWords(text.slice(0, 300)).filter((word) => words.has(word))).size
  const closest = (among: Decision[]) => among.slice(0, 100).toSorted((a, b) => shared(b) - shared(a))[0]
  const near = closest(cited)
  if (near) return { decision: near, sure: cited.length === 1 || shared(near) > 1 }
  const far = closest([...decisions.values()])
  return far && shared(far) > 2 ? { decision: far, sure: false } : undefined
}

function reductionIn(plan: Plan, task: Task, decisions: ReadonlyMap<string, Decision>) {
  const parts = instructionsOf(plan, task).filter(({ value }) => hint.test(value))
  const phrases = parts.flatMap((part) => [...matchesIn(withoutCode(part), reduction)]).slice(0, 20)
  if (!phrases.length) return undefined
  const keys = new Set(decisionsIn(contentOf(plan, task.tag).value).map(({ id }) => citationKey(id)))
  const cited = [...keys].flatMap((key) => decisions.get(key) ?? [])
  const found = phrases.flatMap((phrase) => {
    const sentence = sentenceAround(plan.text, phrase.range)
    const lead = sentence.slice(0, sentence.indexOf(phrase.value)).slice(-40)
    // Work that a later task or plan of the same phase completes is delivered in full.
    const handedOn = /\b(?:plan|task|wave) \d|\b\d\d-\d\d\b|\btests?\b/i.test(
      (sentence + lineAround(plan.text, phrase.range).after.split('. ', 1)[0]).replace(/\bD-[\d-]+/g, ''),
    )
    const about = isNegated(lead) || handedOn ? undefined : decisionAt(sentence, cited, decisions)
    const allowed =
      about &&
      /for now|future|later|\bv1\b|stub|placeholder|simplified|hard-?code|defer/i.test(about.decision.text)
    return about && !allowed ? { ...about, phrase, sentence } : []
  })
  return found.find(({ sure }) => sure) ?? found[0]
}

const lockedIn = cached(
  (phase: PhaseFacts) =>
    new Map(trackedDecisions(phase).map((decision) => [citationKey(decision.id), decision])),
)

export const scopeReduction = defineRule({
  id: 'decision-reduced',
  dimension: '7b',
  severity: 'blocker',
  guesses: true,
  summary:
    'No task cuts a locked decision down to a stub, a “v1” or a future enhancement. It blocks when the task cites the decision, and otherwise warns.',
  *check({ plan, facts: { phase } }) {
    if (!phase) return
    const decisions = lockedIn(phase)
    for (const task of decisions.size ? workOf(plan) : []) {
      const found = task.type === 'tracer' ? undefined : reductionIn(plan, task, decisions)
      if (found)
        yield {
          range: found.phrase.range,
          step: task.number,
          message: `Task ${task.number} delivers less than ${found.decision.id} decided. Deliver all of it, or change the decision.`,
          evidence: `The task says ${quote(found.sentence, 160)}; ${found.decision.id} says ${quote(found.decision.text, 160)}.`,
          severity: found.sure ? undefined : 'warning',
        }
    }
  },
})
