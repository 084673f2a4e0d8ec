import { Refusal } from '#shared/protocol/refusal'
import type { Person } from '#shared/review/model'
import type { OpenPlan } from '../plans/open-plan'

const maxThreads = 10_000
const maxMegabytes = 16

const tallies = new WeakMap<OpenPlan, { threads: number; size: number }>()

const sizeOf = (value: unknown) => JSON.stringify(value).length

/**
 * Refuses what the review has no room for. The owner has twice a guest's room, so no guest can lock them out.
 * Returns a function that counts the addition, for when it is made.
 */
export function reserve(plan: OpenPlan, { role }: Person, threads: number, content: unknown): () => void {
  const tally = tallies.get(plan) ?? {
    threads: plan.maps.threads.size,
    size: sizeOf(plan.maps.threads.toJSON()),
  }
  tallies.set(plan, tally)
  const share = role === 'owner' ? 2 : 1
  const size = sizeOf(content)
  if (threads > 0 && tally.threads + threads > maxThreads * share)
    throw new Refusal(
      `This review cannot hold more than ${maxThreads * share} threads. Reply to one instead.`,
    )
  if (size > 2 && tally.size + size > maxMegabytes * share * 2 ** 20)
    throw new Refusal(`This review cannot hold more than ${maxMegabytes * share} MB of comments.`)
  return () => {
    tally.threads += threads
    tally.size += size
  }
}
