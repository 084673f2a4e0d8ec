import type { Plan } from '../plan/model'
import { cached } from './cache'
import { dimensionResults, followsProtocol } from './dimensions'
import type { Facts, PhaseFacts } from './facts'
import { keyRange } from './gsd/frontmatter'
import { isRefused, membersOf } from './gsd/members'
import type { CheckSettings, Diagnostic, Dimension, Report, Severity } from './model'
import type { Violation, PhaseViolation, Rule, Unexamined } from './rule'
import { rules } from './rules'
import { stricterOf } from './severity'

export const findingsPerRule = 50

export interface CheckOptions {
  /** Also list the findings about the whole phase that belong under its other plans. */
  wholePhase?: boolean
}

const listable = cached((phase: PhaseFacts) => {
  const members = membersOf(phase)
  const live = members.filter((member) => !member.executed)
  return new Set((live.length ? live : members).map((member) => member.path))
})

/** Executed plans are not checked by default, so a finding goes under one only when no plan is live. */
function listedUnder(finding: PhaseViolation, phase: PhaseFacts): string | undefined {
  const paths = listable(phase)
  return finding.fits?.find((path) => paths.has(path)) ?? paths.values().next().value
}

const phaseFindings = cached(
  (phase: PhaseFacts) =>
    new Map(rules.flatMap((rule) => (rule.scope === 'phase' ? [[rule.id, [...rule.check(phase)]]] : []))),
)

/** The severity that the settings give to a finding, from the one that its rule gave it, if any. */
type Grade = (own?: Severity) => Severity

/** The rules that the settings leave on. */
const runningUnder = cached(({ severities, atLeast }: CheckSettings) =>
  rules.flatMap((rule) => {
    const chosen = rule.id === 'too-large' ? undefined : severities[rule.id]
    if (chosen === 'off') return []
    const grade: Grade = (own = rule.severity) => chosen ?? stricterOf(own, atLeast?.[rule.id] ?? own)
    return { rule, grade }
  }),
)

function findingsOf(
  rule: Rule,
  plan: Plan,
  facts: Facts,
  options: CheckOptions,
): Iterable<Violation | Unexamined> | undefined {
  if (rule.scope === 'any') return rule.check({ plan, facts })
  if (plan.dialect !== 'gsd')
    return rule.scope === 'protocol' && followsProtocol({ plan, facts })
      ? rule.check({ plan, facts })
      : undefined
  if (rule.scope === 'gsd') return rule.check({ plan, facts })
  const { phase } = facts
  if (!phase || rule.scope !== 'phase') return undefined
  return phaseFindings(phase)
    .get(rule.id)
    ?.filter((finding) => options.wholePhase || listedUnder(finding, phase) === facts.path)
    .map(({ key, subject, message, severity, evidence }) => ({
      subject,
      message,
      severity,
      ...(evidence && { evidence }),
      range: keyRange(plan, key),
    }))
}

/** Lists a rule's first findings, and one more that stands for the rest. That one blocks if any of the rest does. */
function diagnosticsOf(
  rule: Rule,
  findings: Iterable<Violation | Unexamined>,
  unexamined: Map<Dimension, string>,
  grade: Grade,
): Diagnostic[] {
  const { id, dimension } = rule
  const diagnostics: Diagnostic[] = []
  let rest: Diagnostic | undefined
  for (const finding of findings) {
    if ('unexamined' in finding) {
      unexamined.set(dimension, finding.unexamined)
      continue
    }
    const severity = grade(finding.severity)
    if (diagnostics.length < findingsPerRule) {
      diagnostics.push({ rule: id, dimension, ...finding, severity })
      continue
    }
    const message = `Only the first ${findingsPerRule} findings of ${id} are listed. Deal with those to see the rest.`
    if (!rest || severity === 'blocker')
      rest = { rule: id, dimension, severity, subject: 'unlisted', message, range: finding.range }
    if (severity === 'blocker' || grade() !== 'blocker') break
  }
  return rest ? [...diagnostics, rest] : diagnostics
}

/** Runs every rule that applies to the plan. Diagnostics come in text order. */
export function checkPlan(plan: Plan, facts: Facts, options: CheckOptions = {}): Report {
  // A plan past a limit was not read, so anything else said of it would be false.
  const refused = isRefused(plan)
  const ofPhase = facts.phase && plan.dialect === 'gsd' && !refused ? phaseFindings(facts.phase) : undefined
  const diagnostics: Diagnostic[] = []
  const elsewhere = new Set<Dimension>()
  const unexamined = new Map<Dimension, string>()
  for (const { rule, grade } of runningUnder(facts.settings)) {
    const findings = refused && rule.id !== 'too-large' ? undefined : findingsOf(rule, plan, facts, options)
    if (!findings) continue
    diagnostics.push(...diagnosticsOf(rule, findings, unexamined, grade))
    if (
      rule.scope === 'phase' &&
      ofPhase?.get(rule.id)?.some((finding) => grade(finding.severity) !== 'info')
    )
      elsewhere.add(rule.dimension)
  }
  diagnostics.sort((a, b) => a.range.from - b.range.from)
  return { diagnostics, dimensions: dimensionResults({ plan, facts }, diagnostics, elsewhere, unexamined) }
}
