import { addTo } from '../../checks/cache'
import type { Plan, Step } from '../../plan/model'
import { stepAt } from '../../plan/step-lookup'
import { applyChanges } from '../../plan/text'
import type { Anchor, Target, Thread } from '../model'
import { moveRange } from '../text/ranges'
import type { Expectations } from '../compare/step-matching'
import { locateInSnapshot, type Place } from '../anchors/targets'
import type { Destination } from './step-proofs'
import { stepsTitled } from './titles'
import type { ProvenRewording } from './word-proofs'

const placesIn = new WeakMap<Plan, WeakMap<object, Place | undefined>>()

/** A snapshot never changes, and it is compared again at each keystroke. */
function placeIn(snapshot: Plan, target: Target, key: object = target) {
  const places = placesIn.get(snapshot) ?? new WeakMap<object, Place | undefined>()
  placesIn.set(snapshot, places)
  if (!places.has(key)) places.set(key, locateInSnapshot(snapshot, target))
  return places.get(key)
}

/** A thread with its places in the old plan. */
export interface Placed {
  thread: Thread
  place?: Place
  /** For an addition or a move. Absent if the step that it names is not in the old plan. */
  destination?: Destination
}

const edgeLength = 20

/** All that lies between the words which stood around a quote, since an earlier answer may have added to it. */
function withEarlierAnswer({ text }: Plan, { before, after }: Anchor, place: Place): Place {
  const { from, to } = place.range
  const [left, right] = [before.slice(-edgeLength), after.slice(0, edgeLength)]
  const start = text.lastIndexOf(left, from - left.length) + left.length
  const end = text.indexOf(right, to)
  const onItsLine = (a: number, b: number) => a <= b && !text.slice(a, b).includes('\n')
  const range = {
    from: start >= left.length && onItsLine(start, from) ? start : from,
    to: onItsLine(to, end) ? end : to,
  }
  return { ...place, range }
}

/** `repeated` says that a round before this one carried the thread too. */
export function placed(before: Plan, thread: Thread, repeated: boolean): Placed {
  const { request, target } = thread
  const place = placeIn(before, target)
  if (repeated && place && request && target.kind === 'text')
    return { thread, place: withEarlierAnswer(before, target.anchor, place) }
  if (request?.kind === 'add')
    return {
      thread,
      place,
      destination: target.kind === 'step' ? place?.step : request.first ? 'start' : 'end',
    }
  if (request?.kind !== 'move') return { thread, place }
  const leader = request.after && placeIn(before, { kind: 'step', step: request.after }, request.after)
  return { thread, place, destination: request.after ? leader?.step : 'start' }
}

export const askedNewIn = (after: Plan, threads: Placed[]) =>
  new Set(
    threads.flatMap(({ thread: { request } }) =>
      request?.kind === 'add' ? stepsTitled(after, request.text).map(({ step }) => step) : [],
    ),
  )

export function expectationsOf(after: Plan, threads: Placed[]): Expectations {
  const titles = new Map<Step | undefined, Step[]>()
  for (const { thread, place } of threads)
    if (thread.request?.kind === 'edit')
      for (const { step } of stepsTitled(after, thread.request.text)) addTo(titles, place?.step, step)
  const askedNew = askedNewIn(after, threads)
  return { retitled: (old) => titles.get(old) ?? [], isNew: (step) => askedNew.has(step) }
}

/** The old plan with the proven words in it, and the threads' places there. What still differs from it is not proven. */
export function withRewordings(
  before: Plan,
  parse: (text: string) => Plan,
  threads: Placed[],
  proven: ProvenRewording[],
) {
  if (proven.length === 0) return { base: before, threads }
  const base = parse(applyChanges(before.text, proven))
  const sameStep = (step: Step) => {
    const range = moveRange(step.range, proven)
    return range.to > range.from ? stepAt(base, moveRange(step.titleRange, proven).to) : undefined
  }
  return {
    base,
    threads: threads.map(({ thread, place, destination }) => ({
      thread,
      place: place && { range: moveRange(place.range, proven), step: place.step && sameStep(place.step) },
      destination: typeof destination === 'object' ? sameStep(destination) : destination,
    })),
  }
}
