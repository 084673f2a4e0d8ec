import type { Plan } from '../../plan/model'
import type { Located } from '../../plan/text'
import { cached } from '../cache'
import { instructionsOf, workOf, type Task } from '../gsd/tasks'
import { contextOf, type Decision } from '../neighbours/context'
import {
  contentWords,
  isNegated,
  letter,
  matchesIn,
  rootOf,
  rootsOf,
  sentenceAround,
  wordCount,
} from '../prose'
import { defineRule, examined } from '../rule'
import { quote } from '../wording'

const filler = new Set(rootsOf('functionality feature support ability capability adding full'))

/** An idea whose words a locked decision has too is partly in scope, and only a person can say which part. */
const ideasIn = cached(({ deferred, tracked }: { deferred: string[]; tracked: Decision[] }) => {
  const decided = deferred.length
    ? tracked.slice(0, 200).map(({ text }) => text.slice(0, 400).toLowerCase())
    : []
  return deferred
    .flatMap((title) => {
      const [first = '', ...others] = title.split(/ and /)
      return others.length && wordCount(first) > 1 ? [title, first] : title
    })
    .filter((title) => wordCount(title) < 8)
    .map((title) => ({ title, roots: rootsOf(title).filter((root) => !filler.has(root)) }))
    .filter(
      ({ roots }) => roots.length && !decided.some((text) => roots.every((root) => text.includes(root))),
    )
})

const building = new RegExp(
  String.raw`(?:\b(?:add|build|create|implement|introduce|support|include|enable|send|allow|let)|добав\S+|реализ\S+|созда\S+)\s[^.:;,(\x60]{1,80}`,
  'gi',
)
const word = new RegExp(`[${letter}\\d]{3,}`, 'g')

/** What a task says that it makes: the words after each verb of building. */
function madeBy(plan: Plan, task: Task) {
  const title = { value: plan.text.slice(task.titleRange.from, task.titleRange.to), range: task.titleRange }
  return [title, ...instructionsOf(plan, task)].flatMap((part) =>
    [...matchesIn(part, building)].map((phrase) => ({
      phrase,
      lower: phrase.value.toLowerCase(),
      inTitle: part === title,
    })),
  )
}

/** Where the phrase has all the roots, close together and soon after its verb. */
function placeOf(phrase: Located, roots: string[], within: number) {
  const words = [...matchesIn(phrase, word)]
    .slice(1)
    .flatMap(({ value, range }) => contentWords(value).map((each) => ({ root: rootOf(each), range })))
    .slice(0, within)
  const places = roots.map((root) => words.findIndex((each) => each.root === root))
  const [first, last] = [Math.min(...places), Math.max(...places)]
  const [from, to] = [words[first]?.range.from, words[last]?.range.to]
  return from !== undefined && to !== undefined && last - first < roots.length ? { from, to } : undefined
}

export const deferredBuilt = defineRule({
  id: 'deferred-idea-built',
  dimension: '7',
  severity: 'warning',
  guesses: true,
  summary: 'No task builds an idea that CONTEXT.md defers.',
  *check({ plan, facts: { phase } }) {
    const context = contextOf(phase)
    const ideas = yield* examined(context ? ideasIn(context) : [], 'deferred ideas')
    for (const task of ideas.length ? workOf(plan) : []) {
      const made = madeBy(plan, task)
      for (const { title, roots } of ideas)
        for (const { phrase, lower, inTitle } of made) {
          // One word is too common a thing to go by, unless the task is named for it.
          if ((roots.length === 1 && !inTitle) || !roots.every((root) => lower.includes(root))) continue
          const range = placeOf(phrase, roots, roots.length === 1 ? 1 : roots.length + 2)
          const sentence = range && sentenceAround(plan.text, range)
          if (!sentence || isNegated(sentence) || /later|future|phase \d|todo|follow-up/i.test(sentence))
            continue
          yield {
            range,
            step: task.number,
            subject: title,
            message: `Task ${task.number} seems to build ${quote(title)}, which CONTEXT.md defers.`,
            evidence: `It is among the deferred ideas, and the task says ${quote(sentence, 160)}.`,
          }
          break
        }
    }
  },
})
