import { Refusal } from '#shared/protocol/refusal'
import type { Handlers } from '../client'
import { reserve } from './quota'
import { seenText } from './seen'

export const handlers: Handlers<'stance.set'> = {
  async 'stance.set'({ plan: id, stance, note, seen }, { host, person }) {
    const plan = host.plan(id)
    if (!stance) return plan.changeReview(({ stances }) => stances.delete(person.id))
    if (!(await seenText(plan, seen)))
      throw new Refusal('The plan changed while you were reading it. Look again.')
    reserve(plan, person, 0, note)()
    const taken = { by: person, stance, note, textHash: seen, at: Date.now() }
    plan.changeReview(({ stances }) => stances.set(person.id, taken))
  },
}
