import type { Diagnostic } from '../../checks/model'
import type { Plan, Step } from '../../plan/model'
import { stepAt } from '../../plan/step-lookup'
import type { Thread } from '../model'

/** What the checks find in the new text. */
export type Found = Pick<Diagnostic, 'rule' | 'message' | 'range'>

/** A finding that was passed on, and the steps of the new plan that it may now be in. Outside steps, there is no list. */
export interface SentFinding {
  thread: Thread
  steps?: Step[]
}

/**
 * `gone`: its rule no longer fires in its step or, for one outside the steps, anywhere. `found`: it fires with the same
 * message. `unsure`: it fires there with a message that is not another sent finding's, and may be this one reworded.
 */
export function findingFate(
  { thread, steps }: SentFinding,
  sent: SentFinding[],
  found: Found[],
  plan: Plan,
): 'gone' | 'found' | 'unsure' {
  const rule = thread.diagnostic?.rule
  const isAt = (places: Step[] | undefined, { range }: Found) =>
    !places || places.some((step) => step === stepAt(plan, range.from))
  const firing = found.filter((each) => each.rule === rule && isAt(steps, each))
  if (firing.some(({ message }) => message === thread.body)) return 'found'
  const isAnothers = (each: Found) =>
    sent.some((other) => other.thread.body === each.message && isAt(other.steps, each))
  return firing.every(isAnothers) ? 'gone' : 'unsure'
}
