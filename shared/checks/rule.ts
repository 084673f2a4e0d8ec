import type { GsdPlan, MarkdownPlan, NumberedPlan, Plan } from '../plan/model'
import type { Facts, PhaseFacts } from './facts'
import type { Diagnostic, Dimension, Severity } from './model'

/** What a rule yields. `checkPlan` makes a diagnostic of it, by adding the rule's id, dimension and severity. */
export interface Violation extends Omit<Diagnostic, 'rule' | 'dimension' | 'severity'> {
  /** Where this case weighs more or less than the usual one. Only a rule that usually blocks may block. */
  severity?: Severity
}

/** A violation by a whole phase. Its place is worked out for the plan that lists it. */
export interface PhaseViolation extends Omit<Violation, 'range' | 'step' | 'fix'> {
  /** The frontmatter key to point at. */
  key: string
  /** The paths of the plans that it fits, the best first. By default, any plan of the phase. */
  fits?: string[]
}

/** Says that a rule left part of the input unread, so that its dimension cannot pass. */
export interface Unexamined {
  unexamined: string
}

const mostExamined = 100

/** Caps a list whose items each need a search of the whole plan, and reports the cut. Without a cap the cost is quadratic. */
export function* examined<Item>(
  items: readonly Item[],
  noun: string,
): Generator<Unexamined, readonly Item[]> {
  if (items.length <= mostExamined) return items
  yield { unexamined: `Only the first ${mostExamined} ${noun} were examined.` }
  return items.slice(0, mostExamined)
}

interface About {
  id: string
  dimension: Dimension
  severity: Severity
  /** What a good plan does, in one sentence. */
  summary: string
  /** It reads prose for meaning, so it can be wrong, and shows its evidence. */
  guesses?: true
}

export interface Context<Checked extends Plan = Plan> {
  plan: Checked
  facts: Facts
}

interface PlanRule<Checked extends Plan> extends About {
  check(context: Context<Checked>): Iterable<Violation | Unexamined>
}

interface PhaseRule extends About {
  check(phase: PhaseFacts): Iterable<PhaseViolation>
}

export type Rule =
  | ({ scope: 'gsd' } & PlanRule<GsdPlan>)
  | ({ scope: 'protocol' } & PlanRule<NumberedPlan | MarkdownPlan>)
  | ({ scope: 'any' } & PlanRule<Plan>)
  | ({ scope: 'phase' } & PhaseRule)

/** A rule for one GSD plan. */
export const defineRule = (rule: PlanRule<GsdPlan>): Rule => ({ scope: 'gsd', ...rule })

/** A rule for a GSD phase, run once for all its plans. */
export const definePhaseRule = (rule: PhaseRule): Rule => ({ scope: 'phase', ...rule })

/** A rule of the review protocol: for numbered plans, and for prose plans by setting. */
export const defineProtocolRule = (rule: Omit<PlanRule<NumberedPlan | MarkdownPlan>, 'dimension'>): Rule => ({
  scope: 'protocol',
  dimension: 'protocol',
  ...rule,
})

/** A rule for plans of every dialect. */
export const defineCommonRule = (rule: PlanRule<Plan>): Rule => ({ scope: 'any', ...rule })
