import type { Plan } from '../plan/model'
import { cached } from './cache'
import { dimensionResults } from './dimensions'
import type { Facts, PhaseFacts } from './facts'
import { keyRange } from './gsd/frontmatter'
import { membersOf } from './gsd/members'
import type { Diagnostic, Report, Severity } from './model'
import type { Finding, PhaseFinding, Rule } from './rule'
import { rules } from './rules'

export const findingsPerRule = 50

export interface CheckOptions {
  /** Also list the findings about the whole phase that belong under its other plans. */
  wholePhase?: boolean
}

const phaseRules = rules.filter((rule) => rule.scope === 'phase')

const phaseFindings = cached(
  (phase: PhaseFacts) =>
    new Map<Rule, PhaseFinding[]>(phaseRules.map((rule) => [rule, [...rule.check(phase)]])),
)

const listable = cached((phase: PhaseFacts) => {
  const members = membersOf(phase)
  const live = members.filter((member) => !member.executed)
  return new Set((live.length ? live : members).map((member) => member.path))
})

/** Executed plans are not checked by default, so a finding goes under one only when no plan is live. */
function listedUnder(finding: PhaseFinding, phase: PhaseFacts): string | undefined {
  const paths = listable(phase)
  return finding.fits?.find((path) => paths.has(path)) ?? paths.values().next().value
}

function findingsOf(rule: Rule, plan: Plan, facts: Facts, options: CheckOptions): Iterable<Finding> {
  if (rule.scope === 'any') return rule.check({ plan, facts })
  if (plan.dialect !== 'gsd') {
    const held = plan.dialect === 'numbered' || facts.settings.protocolForProse
    return rule.scope === 'protocol' && held ? rule.check({ plan, facts }) : []
  }
  if (rule.scope === 'gsd') return rule.check({ plan, facts })
  const { phase } = facts
  if (!phase || rule.scope !== 'phase') return []
  return (phaseFindings(phase).get(rule) ?? [])
    .filter((finding) => options.wholePhase || listedUnder(finding, phase) === facts.path)
    .map(({ key, message, severity, evidence }) => ({
      message,
      severity,
      ...(evidence && { evidence }),
      range: keyRange(plan, key),
      quotesNeighbour: true,
    }))
}

/** Past the cap, only the first blocker among the rest is still looked for, so that the cap hides none. */
function diagnosticsOf(rule: Rule, findings: Iterable<Finding>, chosen?: Severity): Diagnostic[] {
  const { id, dimension } = rule
  const diagnostics: Diagnostic[] = []
  let rest: Diagnostic | undefined
  for (const finding of findings) {
    const severity = chosen ?? finding.severity ?? rule.severity
    if (diagnostics.length < findingsPerRule) {
      diagnostics.push({ rule: id, dimension, ...finding, severity })
      continue
    }
    const message = `Only the first ${findingsPerRule} findings of ${id} are listed. Deal with those to see the rest.`
    if (!rest || severity === 'blocker')
      rest = { rule: id, dimension, severity, message, range: finding.range }
    if (chosen || severity === 'blocker' || rule.severity !== 'blocker') break
  }
  return rest ? [...diagnostics, rest] : diagnostics
}

/** Runs every rule that applies to the plan. Diagnostics come in text order. */
export function checkPlan(plan: Plan, facts: Facts, options: CheckOptions = {}): Report {
  const { severities } = facts.settings
  // A plan past a limit was not read, so anything else said of it would be false, and the refusal is not optional.
  const refused = plan.problems.some((problem) => problem.kind === 'limit')
  const running = rules.filter((rule) => (refused ? rule.id === 'too-large' : severities[rule.id] !== 'off'))
  const diagnostics = running
    .flatMap((rule) => {
      const chosen = severities[rule.id]
      const findings = findingsOf(rule, plan, facts, options)
      return diagnosticsOf(rule, findings, refused || chosen === 'off' ? undefined : chosen)
    })
    .sort((a, b) => a.range.from - b.range.from)
  const { phase } = facts
  const ofPhase = phase && plan.dialect === 'gsd' && !refused ? phaseFindings(phase) : undefined
  const elsewhere = running.filter((rule) =>
    ofPhase
      ?.get(rule)
      ?.some((finding) => (severities[rule.id] ?? finding.severity ?? rule.severity) !== 'info'),
  )
  return { diagnostics, dimensions: dimensionResults({ plan, facts }, { diagnostics, elsewhere, refused }) }
}
