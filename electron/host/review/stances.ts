import { Refusal } from '#shared/protocol/refusal'
import type { Handlers } from '../server/handlers'
import type { OpenPlan } from '../plans/open-plan'
import { reserve } from './quota'
import { seenText } from './seen'
import type { ReviewServices } from './services'

/** The id of each person's last stance command. An approval waits for their typing, and a later stance may overtake it. */
const lastCommands = new WeakMap<OpenPlan, Map<string, string>>()

export const stanceHandlers = ({ openPlan }: ReviewServices): Handlers<'stance.set'> => ({
  async 'stance.set'({ plan: planId, stance, note, seen }, { person, id }) {
    const plan = openPlan(planId)
    const last = lastCommands.get(plan) ?? new Map<string, string>()
    lastCommands.set(plan, last.set(person.id, id))
    if (!stance) return plan.changeReview(({ stances }) => stances.delete(person.id))
    // An objection is kept whichever text it is about: its hash tells readers when that is an earlier one.
    if (stance === 'approve') {
      const current = await seenText(plan, seen)
      if (last.get(person.id) !== id) return
      if (!current)
        throw new Refusal('Your approval was not recorded, as the plan has changed since. Read it again.')
    }
    reserve(plan, person, 0, note)()
    const taken = { by: person, stance, note, textHash: seen, at: Date.now() }
    plan.changeReview(({ stances }) => stances.set(person.id, taken))
  },
})
