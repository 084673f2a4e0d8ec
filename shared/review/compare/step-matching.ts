import type { Plan, Step } from '../../plan/model'
import { applyChanges, type TextChange } from '../../plan/text'
import { inSameOrder, uniquePairs, type Pair } from '../text/alignment'
import { likeness, wordsOf } from '../text/likeness'

/** Unmatched steps are each compared with this many of the other plan's, on either side of their own place. */
const reach = 40
const wordsCompared = 200

/** A step's text without its number and those of its substeps. */
export function unnumbered({ text }: Plan, step: Step): string {
  const { from, to } = step.range
  const labels = (part: Step): TextChange[] => [
    ...(part.label && part.label.range.from >= from && part.label.range.to <= to
      ? [{ from: part.label.range.from - from, to: part.label.range.to - from, insert: '' }]
      : []),
    ...part.substeps.flatMap(labels),
  ]
  return applyChanges(text.slice(from, to), labels(step))
}

/** What was asked of a revision, which tells a new title from a new step better than likeness can. */
export interface Expectations {
  /** The steps of the new plan that have the title which was asked for an old one. */
  retitled(old: Step): Step[]
  /** Whether a step of the new plan has the title of one that was asked to be added. */
  isNew(step: Step): boolean
}

/** For each step of the old plan, the step that it became. */
export function matchSteps(before: Plan, after: Plan, expected?: Expectations): Map<Step, Step> {
  const matches = new Map<Step, Step>()
  const taken = new Set<Step>()
  const match = (old?: Step, fresh?: Step) => {
    if (!old || !fresh || matches.has(old) || taken.has(fresh)) return
    matches.set(old, fresh)
    taken.add(fresh)
  }
  const unmatched = () => ({
    olds: before.steps.filter((step) => !matches.has(step)),
    news: after.steps.filter((step) => !taken.has(step)),
  })
  const texts = new Map(
    [before, after].flatMap((plan) => plan.steps.map((step) => [step, unnumbered(plan, step)])),
  )
  const textOf = (step: Step) => texts.get(step) ?? ''
  const matchUnique = (key: (step: Step) => string) => {
    const { olds, news } = unmatched()
    for (const [old, fresh] of uniquePairs(olds.map(key), news.map(key))) match(olds[old], news[fresh])
  }
  const follower = (step: Step) => {
    const previous = before.steps[step.number - 2]
    return after.steps[previous ? (matches.get(previous)?.number ?? -1) : 0]
  }

  matchUnique(textOf)
  for (const step of before.steps) {
    const next = follower(step)
    if (next && textOf(next) === textOf(step)) match(step, next)
  }
  matchUnique((step) => step.title)

  for (const old of unmatched().olds) for (const step of expected?.retitled(old) ?? []) match(old, step)
  for (const step of unmatched().news) if (expected?.isNew(step)) taken.add(step)

  const { olds, news } = unmatched()
  const worded = (step: Step) => ({
    step,
    title: wordsOf(step.title),
    words: wordsOf(textOf(step)).slice(0, wordsCompared),
  })
  const candidates = news.map(worded)
  const scored = olds.map(worded).flatMap((old, index) => {
    const middle = Math.floor((index * news.length) / olds.length)
    return candidates.slice(Math.max(0, middle - reach), middle + reach).map((fresh) => {
      const inPlace = follower(old.step) === fresh.step ? 0.2 : 0
      const score = 0.4 * likeness(old.title, fresh.title) + 0.6 * likeness(old.words, fresh.words) + inPlace
      return { old: old.step, fresh: fresh.step, score }
    })
  })
  for (const { old, fresh } of scored.filter(({ score }) => score >= 0.5).sort((a, b) => b.score - a.score))
    match(old, fresh)
  return matches
}

/** The fewest old steps whose moving explains the new order. When two trade places, a `suspect` is the one that moved. */
export function movedSteps(before: Plan, matches: Map<Step, Step>, suspects: ReadonlySet<Step>): Set<Step> {
  const pairs = before.steps.flatMap((step): Pair[] => {
    const now = matches.get(step)
    return now ? [[step.number, now.number]] : []
  })
  const suspected = new Set([...suspects].map((step) => step.number))
  const fixed = inSameOrder(pairs.filter(([old]) => !suspected.has(old)))
  const fits = ([old, fresh]: Pair) => fixed.every((other) => other[0] < old === other[1] < fresh)
  const stayed = inSameOrder(
    [...fixed, ...pairs.filter((pair) => suspected.has(pair[0]) && fits(pair))].sort((a, b) => a[0] - b[0]),
  )
  const numbers = new Set(stayed.map(([old]) => old))
  return new Set([...matches.keys()].filter((step) => !numbers.has(step.number)))
}
