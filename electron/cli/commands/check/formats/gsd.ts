import { gsdIssueList, issueFor, type GsdIssue } from '#shared/export/gsd-issues'
import type { CheckRun } from './model'
import { printableDocument } from '../../../terminal/printable'

/** What could not be checked is an issue too, or the planner would read "verification passed". */
const unchecked = (description: string): GsdIssue => ({
  plan: null,
  dimension: 'task_completeness',
  severity: 'blocker',
  required_property: 'Every plan can be read and checked.',
  description,
})

export function format({ plans, errors }: CheckRun): string {
  const issues = plans.flatMap(({ found, diagnostics, positionAt }) =>
    diagnostics.map((diagnostic) =>
      issueFor(found.label, diagnostic, positionAt(diagnostic.range.from).line),
    ),
  )
  return printableDocument(gsdIssueList([...errors.map(unchecked), ...issues]))
}
