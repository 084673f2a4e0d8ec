import { addTo } from '../../checks/cache'
import type { Plan, Step } from '../../plan/model'
import { editSteps } from '../../plan/edit/step-edits'
import { stepAt } from '../../plan/step-lookup'
import { applyChanges, replace, type Range, type TextChange } from '../../plan/text'
import { renumbering } from '../compare/compare'
import { diffText } from '../text/diff'
import type { Thread } from '../model'
import { squash } from '../anchors/quotes'
import { contains, landed, moveRange, overlap, shifted, touch, withSpacesAround } from '../text/ranges'
import type { Place } from '../anchors/targets'
import { rewordingOf } from '../requests/requests'
import { stepsTitled } from './titles'

/** Words of the old text, and the words that requests ask for in their place. */
interface Rewording extends TextChange {
  threads: string[]
}

/** A rewording that the new text has, at `now`. */
export interface ProvenRewording extends Rewording {
  now: Range
}

interface Texts {
  before: Plan
  after: Plan
  matches: Map<Step, Step>
}

/** What a request for other words, or for none, would do to the old text. */
function changesFor({ before, after, matches }: Texts, { request, target }: Thread, place: Place) {
  if (target.kind === 'text' && (request?.kind === 'replace' || request?.kind === 'delete'))
    return [rewordingOf(before, place.range, request)]
  const { step } = place
  if (request?.kind !== 'edit' || !step) return []
  const titled = stepsTitled(after, request.text).find((each) => each.step === matches.get(step))
  if (!titled) return []
  // An agent need not escape a title as Planroom would.
  if (titled.words.length === 1)
    return [
      replace(step.titleRange, after.text.slice(titled.step.titleRange.from, titled.step.titleRange.to)),
    ]
  return editSteps(before, [{ kind: 'edit', step: step.number, text: request.text }])
}

/** What may go with deleted words and say nothing: spacing, punctuation, and the marker of their list item. */
export const isTidying = (removed: string, inserted: string) =>
  !inserted.trim() && /^[\s.,;:>*+#-]*(?:\d+[.)]\s*)?(?:\[.\]\s*)?$/.test(removed)

const contextLength = 20

const timesIn = (text: string, words: string) => text.split(words).length - 1

/**
 * Makes all the rewordings in the old passage, and compares the result with the new one. A rewording is proven if
 * they agree on its words and on the word at each side, so "503" is not proven by "not 503" or "503 or 429".
 */
function proveIn(old: string, fresh: string, asked: Rewording[], numbers: TextChange[]): ProvenRewording[] {
  const made: (Rewording | TextChange)[] = [
    ...asked,
    ...numbers.filter((number) => !asked.some((change) => overlap(change, number))),
  ]
  const expected = applyChanges(old, made)
  const differences = diffText(expected, fresh)
  return landed(made).flatMap(({ was: change, now: range }) => {
    if (!('threads' in change)) return []
    const words = old.slice(change.from, change.to)
    const spacingOnly = squash(words) === squash(change.insert)
    const isHarmless = (difference: TextChange) => {
      const removed = expected.slice(difference.from, difference.to)
      if (spacingOnly) return !touch(difference, range)
      if (!change.insert.trim()) return isTidying(removed, difference.insert)
      const rewraps = (removed !== '' && difference.insert !== '') || !overlap(difference, range)
      return rewraps && !(removed + difference.insert).trim()
    }
    const reach = withSpacesAround(expected, range)
    if (!differences.every((difference) => !touch(difference, reach) || isHarmless(difference))) return []
    // In repeated text a diff can place a difference beside the words, although they are as they were.
    const passage = old.slice(Math.max(0, change.from - contextLength), change.to + contextLength)
    if (words !== change.insert && timesIn(fresh, passage) >= timesIn(old, passage)) return []
    return { ...change, now: moveRange(range, differences) }
  })
}

/** Equal rewordings become one. Of two that overlap, the later is left out. */
function distinct(asked: Rewording[]): Rewording[] {
  const kept: Rewording[] = []
  for (const change of asked.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    const last = kept.at(-1)
    if (last?.from === change.from && last.to === change.to && last.insert === change.insert)
      last.threads.push(...change.threads)
    else if (!last || last.to <= change.from) kept.push(change)
  }
  return kept
}

/** The requests for a title, for other words or for a deletion of words that the new text carries out. */
export function proveRewordings(texts: Texts, places: Map<Thread, Place | undefined>): ProvenRewording[] {
  const { before, after, matches } = texts
  const needed = new Map<string, number>()
  const asked = [...places].flatMap(([thread, place]) => {
    const changes = place ? changesFor(texts, thread, place) : []
    needed.set(thread.id, changes.length)
    return changes.map((change) => ({ ...change, threads: [thread.id] }))
  })

  // Inside a step the comparison is with that step alone, wherever it has moved.
  const byStep = new Map<Step | undefined, Rewording[]>()
  for (const change of distinct(asked)) {
    const step = stepAt(before, change.from)
    addTo(byStep, step && matches.has(step) && contains(step.range, change) ? step : undefined, change)
  }
  const proven = [...byStep].flatMap(([step, changes]) => {
    const now = step && matches.get(step)
    if (!step || !now) return proveIn(before.text, after.text, changes, [])
    const inStep = <Item extends Range>(item: Item) => shifted(item, -step.range.from)
    return proveIn(
      before.text.slice(step.range.from, step.range.to),
      after.text.slice(now.range.from, now.range.to),
      changes.map(inStep),
      renumbering(after, step, now).map(inStep),
    ).map((change) => ({ ...shifted(change, step.range.from), now: shifted(change.now, now.range.from) }))
  })

  // A new title with a new target is two changes, and needs both.
  for (const id of proven.flatMap(({ threads }) => threads)) needed.set(id, (needed.get(id) ?? 0) - 1)
  return proven
    .map((change) => ({ ...change, threads: change.threads.filter((id) => needed.get(id) === 0) }))
    .filter(({ threads }) => threads.length > 0)
}
