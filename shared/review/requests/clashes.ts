import { lineEnd } from '../../plan/lines'
import type { Plan } from '../../plan/model'
import { splitTarget } from '../../plan/markdown/step-files'
import type { Range } from '../../plan/text'
import type { Request, Thread } from '../model'
import { contains, overlap, touch } from '../text/ranges'
import type { Place } from '../anchors/targets'

/** A request, with the characters that it would change or that it wants left alone. */
interface Claim {
  thread: Thread
  request: Request
  range: Range
  /** The number of its step, for a request on a whole step. */
  step?: number
}

function claimOf(plan: Plan, thread: Thread, place?: Place): Claim[] {
  const { request, target } = thread
  if (request?.kind === 'kill') {
    const statement = plan.overview.find(({ name }) => name === 'kill_condition')?.range
    return [{ thread, request, range: statement ?? { from: 0, to: 0 } }]
  }
  if (!request || request.kind === 'add' || !place) return []
  if (target.kind === 'text') return [{ thread, request, range: place.range }]
  const { step } = place
  if (!step) return []
  const { from, to } = step.titleRange
  const title = (wording: string) => ({ from, to: splitTarget(wording) ? lineEnd(plan.text, to) : to })
  return [
    { thread, request, step: step.number, range: request.kind === 'edit' ? title(request.text) : step.range },
  ]
}

const wishOf = ({ request, range }: Claim) =>
  JSON.stringify([
    request.kind,
    range.from,
    range.to,
    'text' in request ? request.text : request.kind === 'move' && request.after?.title,
  ])

/** Whether carrying out the first would undo the second, or go against it. */
function defeats(first: Claim, second: Claim): boolean {
  const kinds = [first.request.kind, second.request.kind]
  if (kinds.every((kind) => kind === 'kill')) return true
  if (!overlap(first.range, second.range)) return false
  if (kinds.every((kind) => kind === 'delete'))
    // Words that go with their step are deleted as asked.
    return ![first, second].some(
      (outer) => outer.step && [first, second].every(({ range }) => contains(outer.range, range)),
    )
  // A step that moves takes its new words along.
  if (kinds.includes('move'))
    return [first, second].every(({ request, step }) => step && request.kind !== 'edit')
  return true
}

/** The pairs of requests that cannot both be carried out, the earlier request first. */
export function clashesAmong(
  plan: Plan,
  threads: readonly Thread[],
  placeOf: (thread: Thread) => Place | string | undefined,
): [Thread, Thread][] {
  const claims = threads
    .filter(({ request }) => request)
    .flatMap((thread) => {
      const place = placeOf(thread)
      return claimOf(plan, thread, typeof place === 'object' ? place : undefined)
    })
    .sort((a, b) => a.range.from - b.range.from)
  const pairs: [Thread, Thread][] = []
  let reaching: Claim[] = []
  for (const claim of claims) {
    reaching = reaching.filter(({ range }) => touch(range, claim.range))
    for (const other of reaching)
      if (wishOf(other) !== wishOf(claim) && defeats(other, claim))
        pairs.push(
          other.thread.at <= claim.thread.at ? [other.thread, claim.thread] : [claim.thread, other.thread],
        )
    reaching.push(claim)
  }
  // Two steps cannot each follow the other.
  const moves = new Map<string, Thread>()
  for (const thread of threads) {
    const { request, target } = thread
    if (request?.kind !== 'move' || !request.after || target.kind !== 'step') continue
    const titles = [target.step.title, request.after.title]
    const opposite = moves.get(titles.toReversed().join('\n'))
    if (opposite) pairs.push([opposite, thread])
    moves.set(titles.join('\n'), thread)
  }
  return pairs
}
