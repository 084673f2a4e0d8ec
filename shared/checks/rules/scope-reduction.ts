import type { Plan } from '../../plan/model'
import { cached } from '../cache'
import type { PhaseFacts } from '../facts'
import { citationKey, decisionsIn } from '../gsd/citations'
import { contentOf, instructionsOf, workOf, type Task } from '../gsd/tasks'
import { trackedDecisions, type Decision } from '../neighbours/context'
import {
  contentWords,
  isDenied,
  isNegated,
  lineAround,
  matchesIn,
  rootsOf,
  sentenceAround,
  sentencesOf,
  whole,
  withoutCode,
} from '../prose'
import { defineRule } from '../rule'
import { quote } from '../wording'

const standIn = String.raw`(?:static|hard-?cod(?:ed?|ing)|stub(?:bed|s)?|placeholder|skip(?:ped)?|fake|dummy|mock(?:ed)?)`
const laterOn = String.raw`(?:in|until) (?:a |the )?(?:follow-up(?! (?:plan|task))|(?:later|future|next) (?:phase|release|version|iteration))`
const putOff = String.raw`(?:for now|for the time being|${laterOn}|until v2|(?:comes?|added|done|implemented|replaced) later)`

/** Phrases that only hint that less will be delivered. They warn, and never block. */
const suspect =
  /\b(?:for now\b[^.;\n]{0,30}?\b(?:just|only)|(?:just|only)\b[^.;\n]{0,50}?\bfor now|stub out|(?:minimal|initial|reduced|cut-down) version|TODO\b[^.;\n]{0,60}?\blater)\b/gi

/** Phrases that say that less will be delivered. A word such as “stub” or “v1” alone says no such thing. */
const reduction = new RegExp(
  String.raw`\b(?:${[
    String.raw`${standIn}\b[^.\n]{0,70}?(?:\b${putOff}|\(v1(?=\)))`,
    String.raw`${putOff}\b[^.;\n]{0,30}?\b${standIn}`,
    'future enhancement',
    String.raw`(?:stub|placeholder|v1)(?: \w+)? (?:for|of) (?=D-\d)`,
    String.raw`(?:full|real|complete|proper) [^.;\n]{0,50}?\b(?:(?:comes?|be added|be done) later|in (?:v2(?![.\w])|a (?:future|later) (?:phase|release|version)))`,
    String.raw`(?:wired?|connect(?:ed)?|hook(?:ed)?)(?: it)?(?: up)? (?:later|${laterOn})`,
    '(?:basic|simplified|stub|static) (?:version|v1)',
    String.raw`dynamic in (?:the |a )?future`,
    String.raw`(?:for|in|as an?) v1(?![.\w/])[^.;\n]{0,50}?\b(?:only|just|static|hard-?cod(?:ed?|ing)|stub|skip)`,
    String.raw`(?:only|just|static|hard-?cod(?:ed?|ing)|stub|skip)\b[^.;\n]{0,50}?\b(?:for|in) v1(?!\.\d|[\w/])`,
    String.raw`v1 (?:stub|only|version)`,
    'as a (?:stub|v1)(?!\\.\\d)',
    String.raw`v1 ?[:—–-] [^.;\n]{0,40}?\b(?:only|static|hard-?cod(?:ed?|ing)|stub)`,
    String.raw`(?:is|stays|remains) (?:just |only )?a stub`,
    String.raw`(?:defer|postpone|leave)\b[^.;\n]{0,50}?\b(?:to|for|until) (?:v2(?!\.\d|[\w/])|a (?:later|future) (?:phase|release|version))`,
  ].join('|')})\b|${[
    '(?:v1|当面|とりあえず|今は)[^。\\n]{0,30}(?:スタブ|ハードコード|固定値)|将来の(?:強化|拡張)',
    '(?:пока|временно|в v1) [^.;\\n]{0,40}(?:заглушк|захардко)|упрощ[её]нн\\S+ верси',
  ].join('|')}`,
  'gi',
)

const hint =
  /[Ff]or now|[Ff]uture|later|[cdeln] version|follow-up|time being|\b[vV]1\b(?!\.\d)|v2|[Ss]tub|[Pp]laceholder|until|next |当面|とりあえず|今は|将来|заглушк|захардко|прощ/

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

/** The ways to deliver less. A phrase is of the first kind that it matches. */
const reductionKinds = [
  /\b(?:stub|placeholder|fake|dummy|mock)\w*|スタブ|заглушк/gi,
  /\b(?:static|hard-?cod)\w*|ハードコード|固定値|захардко/gi,
  /\b(?:simplified|basic|minimal|reduced|cut-down)\b|упрощ/gi,
  /\b(?:for now|time being|future|later|follow-up|next (?:phase|release)|defer\w*|postpon\w*|(?:for|in|until|to) v[12](?!\.\d|[\w/])|v1 only)\b|将来|当面/gi,
]

/**
 * Whether the decision itself asks for this reduction: one of its sentences reduces in the same way, and is about the
 * same thing. "Use the v1 API" and "No stubs" allow nothing.
 */
function allows({ text }: Decision, phrase: string, sentence: string): boolean {
  const kind = reductionKinds.find((each) => phrase.search(each) !== -1) ?? reductionKinds.at(-1)
  const subjectOf = (words: string) =>
    rootsOf(reductionKinds.reduce((rest, each) => rest.replace(each, ''), words))
  const subject = new Set(subjectOf(sentence))
  return [...sentencesOf(withoutCode(whole(text.slice(0, 2000))))].some(({ value }) => {
    const at = kind ? value.search(kind) : -1
    if (at === -1 || (kind !== reductionKinds.at(-1) && isDenied(value, at))) return false
    const decidesIt = kind !== reductionKinds.at(-1) && value.search(reduction) !== -1
    return decidesIt || subjectOf(value).some((word) => subject.has(word))
  })
}

function reductionIn(plan: Plan, task: Task, decisions: ReadonlyMap<string, Decision>) {
  const parts = instructionsOf(plan, task).filter(({ value }) => hint.test(value))
  const phrases = [reduction, suspect].flatMap((pattern) =>
    parts
      .flatMap((part) => [...matchesIn(withoutCode(part), pattern)])
      .slice(0, 20)
      .map((phrase) => ({ ...phrase, strong: pattern === reduction })),
  )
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
    const allowed = about && allows(about.decision, phrase.value, sentence)
    return about && !allowed ? { ...about, sure: about.sure && phrase.strong, phrase, sentence } : []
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
    'No task cuts a locked decision down to a stub, a “v1” or a future enhancement. It blocks when the words are plain and the task cites the decision, and otherwise warns.',
  *check({ plan, facts: { phase } }) {
    if (!phase) return
    const decisions = lockedIn(phase)
    for (const task of decisions.size ? workOf(plan) : []) {
      const found = task.type === 'tracer' ? undefined : reductionIn(plan, task, decisions)
      if (found)
        yield {
          range: found.phrase.range,
          step: task.number,
          subject: found.decision.id,
          message: `Task ${task.number} delivers less than ${found.decision.id} decided. Deliver all of it, or change the decision.`,
          evidence: `The task says ${quote(found.sentence, 160)}; ${found.decision.id} says ${quote(found.decision.text, 160)}.`,
          severity: found.sure ? undefined : 'warning',
        }
    }
  },
})
