import { useShallow } from 'zustand/shallow'
import type { Wait } from '#shared/protocol/agents'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { copy } from '../ui/clipboard'
import { ask } from '../workspace/host/ask'
import { usePlan } from '../workspace/plan/shown'
import { useApp, waitFor } from '../workspace/store'

/** `earlier` means that the plan has been submitted again since. */
function Undelivered({ wait, earlier }: { wait: Wait; earlier: boolean }) {
  const { id, state, agentName, feedback, note } = wait
  const voided = usePlan(({ entry }) => entry.state === 'changed')
  if (state !== 'gone' && state !== 'undelivered') return null
  const [label, words] = voided || earlier ? ['Copy your note', note] : ['Copy the verdict', feedback]
  const ways = words && (
    <Button look="link" onClick={() => copy(words)}>
      {label}
    </Button>
  )
  return (
    <Banner tone="warning" ways={ways} onDismiss={() => void ask('queue.dismiss', { wait: id })}>
      {state === 'gone'
        ? `${agentName} stopped waiting. You can still finish the review, and copy the verdict to it.`
        : voided
          ? `${agentName} never received the approval, which no longer holds.`
          : earlier
            ? `${agentName} never received your earlier verdict${note ? ' or its note' : ''}. Your next one replaces it.`
            : `${agentName} never received the verdict. Paste it there, or have the same plan submitted again.`}
    </Banner>
  )
}

/** Says that the plan's agent stopped waiting, or never got its verdict. */
export function AgentAway() {
  const id = usePlan((plan) => plan.id)
  const present = useApp((state) => waitFor(id, state))
  const waits = useApp(
    useShallow(({ queue }) =>
      queue.filter((wait) => wait === present || (wait.plan === id && wait.state === 'undelivered')),
    ),
  )
  return waits.map((wait) => (
    <Undelivered
      key={wait.id}
      wait={wait}
      earlier={wait !== present && wait.feedback !== present?.feedback}
    />
  ))
}
