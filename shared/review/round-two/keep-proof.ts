import { cached } from '../../checks/cache'
import type { Plan, Step } from '../../plan/model'
import { hashText } from '../text/hash'
import { squash } from '../anchors/quotes'
import { unnumbered } from '../compare/step-matching'

/** Names a step's words, whatever its number, so that a later round can tell whether they were kept. */
export const fingerprintOf = (plan: Plan, step: Step) => hashText(squash(unnumbered(plan, step))).slice(0, 16)

const fingerprintsIn = cached((plan: Plan) => new Set(plan.steps.map((step) => fingerprintOf(plan, step))))

export const hasStep = (plan: Plan, fingerprint: string) => fingerprintsIn(plan).has(fingerprint)
