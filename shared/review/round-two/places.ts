import { addTo } from '../../checks/cache'
import type { Plan, Step } from '../../plan/model'
import { stepAt } from '../../plan/step-lookup'
import { applyChanges } from '../../plan/text'
import type { Target, Thread } from '../model'
import { moveRange } from '../ranges'
import type { Expectations } from '../step-matching'
import { locateInSnapshot, type Place } from '../targets'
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

export function placed(before: Plan, thread: Thread): Placed {
  const { request, target } = thread
  const place = placeIn(before, target)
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
