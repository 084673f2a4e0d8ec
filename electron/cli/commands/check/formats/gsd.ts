import { byImportance } from '#shared/checks/importance'
import { gsdIssueList, issueFor, type GsdIssue } from '#shared/export/gsd-issues'
import type { CheckRun } from './model'
import { whatWasChecked } from './what-was-checked'
import { printableDocument } from '../../../terminal/printable'

/** What could not be checked is an issue too, or the planner would read "verification passed". */
const unchecked = (description: string): GsdIssue => ({
  plan: null,
  dimension: 'task_completeness',
  severity: 'blocker',
  required_property: 'Every plan can be read and checked.',
  description,
})

export function format(run: CheckRun): string {
  const { plans, errors } = run
  const issues = plans.flatMap(({ found, diagnostics, positionAt }) =>
    byImportance(diagnostics).map((diagnostic) =>
      issueFor(found.label, diagnostic, positionAt(diagnostic.range.from).line),
    ),
  )
  // A pass stays the two lines that scripts compare with.
  const comments = (issues.length ? whatWasChecked(run) : []).map(
    (line) => `# ${line.replace(/\s+/g, ' ')}\n`,
  )
  return printableDocument(gsdIssueList([...errors.map(unchecked), ...issues]) + comments.join(''))
}
