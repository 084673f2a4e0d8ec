import type { Finding } from '#shared/review/model'
import { Badge } from '../ui/Badge'
import { Button } from '../ui/Button'
import { usePlan } from '../workspace/plan/shown'
import { findingActions, unsent } from './findings'

/** What to do about a finding, as a link that follows its message: its fix, or else sending it to the agent. */
export function FindingLink({ finding }: { finding: Finding }) {
  const sent = usePlan(({ threads }) => unsent({ findings: [finding], threads }).length === 0)
  const offered = sent ? ['finding.fix'] : ['finding.fix', 'finding.send']
  const action = findingActions.find((each) => offered.includes(each.id) && each.when(finding))
  return (
    <>
      {action && (
        <Button look="link" onClick={() => action.run(finding)}>
          {action.label}
        </Button>
      )}{' '}
      {sent && <Badge tone="accent">In the feedback</Badge>}
    </>
  )
}
