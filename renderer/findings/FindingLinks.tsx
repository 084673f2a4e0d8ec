import type { Finding } from '#shared/review/model'
import { Button } from '../ui/Button'
import { usePlan } from '../workspace/plan/shown'
import { findingActions, unsent } from './findings'

/** Fix and Send to agent, as links that follow a finding's message. */
export function FindingLinks({ finding }: { finding: Finding }) {
  const sent = usePlan(({ threads }) => unsent({ findings: [finding], threads }).length === 0)
  const offered = findingActions.filter((action) => action.id !== 'finding.waive' && action.when(finding))
  return offered
    .filter(({ id }) => !sent || id !== 'finding.send')
    .map((action) => (
      <Button key={action.id} look="link" onClick={() => action.run(finding)}>
        {action.label}
      </Button>
    ))
}
