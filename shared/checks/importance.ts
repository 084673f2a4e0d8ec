import { addTo } from './cache'
import type { Diagnostic } from './model'

/** The rules about how a plan is written down, rather than about what it will do. */
export const formalities = new Set([
  'yaml-ambiguous',
  'tag-stray',
  'frontmatter-missing',
  'frontmatter-missing-key',
  'frontmatter-name-mismatch',
  'section-missing',
  'workflow-reference-missing',
  'requirements-empty',
  'task-missing-guidance',
  'task-bad-attribute',
  'tasks-missing',
  'checkpoint-unnamed',
  'action-has-code',
  'task-file-undeclared',
  'key-link-incomplete',
  'artifact-incomplete',
  'decision-format',
  'verify-not-automated',
  'analog-uncited',
  'header-incomplete',
  'file-count-mismatch',
  'step-numbering',
])

type Ranked = Pick<Diagnostic, 'rule' | 'dimension' | 'severity'>

const gravity = { blocker: 0, warning: 1, info: 2 }

const substance = ({ rule, dimension }: Ranked) => (dimension === 'code' ? 0 : formalities.has(rule) ? 2 : 1)

/** The gravest first. Among equals: the code, then what the plan will do, then its form. The rest of the order is kept. */
export const byImportance = <Found extends Ranked>(findings: readonly Found[]) =>
  findings.toSorted((a, b) => gravity[a.severity] - gravity[b.severity] || substance(a) - substance(b))

export const groupOf = ({ rule, severity }: Ranked) => `${rule} ${severity}`

/** The findings by importance, with each rule's repeats behind its first. */
export function folded<Found extends Ranked>(
  findings: readonly Found[],
): { first: Found; repeats: Found[] }[] {
  const groups = new Map<string, Found[]>()
  for (const finding of byImportance(findings)) addTo(groups, groupOf(finding), finding)
  return [...groups.values()].flatMap(([first, ...repeats]) => (first ? { first, repeats } : []))
}
