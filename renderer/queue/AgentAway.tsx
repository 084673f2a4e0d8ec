import type { Wait } from '#shared/protocol/agents'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { copy } from '../ui/clipboard'
import { ask } from '../workspace/host/ask'
import { usePlan } from '../workspace/plan/shown'
import { useApp, waitFor } from '../workspace/store'

function Undelivered({ wait: { id, state, agentName, feedback } }: { wait: Wait }) {
  const voided = usePlan(({ entry }) => entry.state === 'changed')
  if (state !== 'gone' && state !== 'undelivered') return null
  const ways = feedback && !voided && (
    <Button look="link" onClick={() => copy(feedback)}>
      Copy the verdict
    </Button>
  )
  return (
    <Banner tone="warning" ways={ways} onDismiss={() => void ask('queue.dismiss', { wait: id })}>
      {state === 'gone'
        ? `${agentName} stopped waiting. You can still finish the review, and copy the verdict to it.`
        : voided
          ? `${agentName} never received the approval, which no longer holds.`
          : `${agentName} never received the verdict. Paste it there, or have the same plan submitted again.`}
    </Banner>
  )
}

/** Says that the plan's agent stopped waiting, or never got its verdict. */
export function AgentAway() {
  const id = usePlan((plan) => plan.id)
  const wait = useApp((state) => waitFor(id, state))
  return wait && <Undelivered wait={wait} />
}
