import { addTo } from '../../checks/cache'
import type { Plan, Step } from '../../plan/model'
import type { Range } from '../../plan/text'
import type { PlanChange } from '../compare/compare'
import { touch, withSpacesAround } from '../text/ranges'
import { followed, type FollowedChange } from './cards'
import { killChanges } from './kill-proof'
import type { Placed } from './places'
import { standIns, stepsAt, type StepFates } from './step-proofs'
import { stepsTitled } from './titles'

function paragraphAround({ text }: Plan, { from, to }: Range): Range {
  const end = text.indexOf('\n\n', to)
  return { from: text.lastIndexOf('\n\n', from) + 1, to: end === -1 ? text.length : end + 2 }
}

/** The rest of the comparison, with the look-ups that each thread needs. */
export class Changes {
  readonly all: FollowedChange[]
  readonly #byStep = new Map<Step | undefined, FollowedChange[]>()

  constructor(changes: PlanChange[]) {
    this.all = changes.map((change) => followed(change))
    for (const change of this.all)
      addTo(this.#byStep, change.kind === 'text' ? undefined : (change.before ?? change.after), change)
  }

  /** Those of an old step, or the addition of a new one. With no step, those outside the steps. */
  of(step: Step | undefined, ...kinds: PlanChange['kind'][]): FollowedChange[] {
    return (this.#byStep.get(step) ?? []).filter(({ kind }) => kinds.includes(kind))
  }

  /** Those that reach these very characters of the old text. */
  reaching(range: Range): FollowedChange[] {
    return this.all.filter(
      ({ kind, edits }) => kind !== 'moved' && kind !== 'added' && edits.some(({ was }) => touch(was, range)),
    )
  }
}

/** The changes at a thread's place: its words, its step, its paragraph, or where a step was to go. */
export function changesAt(
  fates: StepFates,
  changes: Changes,
  { thread, place, destination }: Placed,
): FollowedChange[] {
  const { request, target } = thread
  const added = (steps: Step[]) => steps.flatMap((step) => changes.of(step, 'added'))
  const lostLeader = typeof destination === 'object' ? changes.of(destination, 'removed') : []
  if (request?.kind === 'kill') return killChanges(fates.before, fates.after, changes.all)
  if (request?.kind === 'add') {
    const namesakes = stepsTitled(fates.after, request.text).map(({ step }) => step)
    return [
      ...added([...new Set([...(destination ? stepsAt(fates, destination) : []), ...namesakes])]),
      ...lostLeader,
    ]
  }
  if (!place) return []
  const { step, range } = place
  if (request && target.kind === 'text') return changes.reaching(withSpacesAround(fates.before.text, range))
  if (!step) {
    const paragraph = paragraphAround(fates.before, range)
    return changes.of(undefined, 'text').filter(({ was }) => was && touch(was, paragraph))
  }
  if (request?.kind === 'move') return [...changes.of(step, 'moved', 'removed'), ...lostLeader]
  const toOtherSection = changes.of(step, 'moved').filter(({ section }) => section !== undefined)
  if (request?.kind === 'keep') return [...changes.of(step, 'edited', 'removed'), ...toOtherSection]
  return [...changes.of(step, 'edited', 'removed'), ...added(standIns(fates, step))]
}
