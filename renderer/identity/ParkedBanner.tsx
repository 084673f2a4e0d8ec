import { useEffect, useState } from 'react'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { complain } from '../ui/toasts'
import { ask, useAnswer } from '../workspace/host/ask'
import { showPlan } from '../workspace/navigation'
import { shownStore, usePlan } from '../workspace/plan/shown'
import { useApp, useMay } from '../workspace/store'
import { followPath, showSuccessor } from './follow-path'

function ThisIsParked() {
  const ways = useMay('owner') && (
    <Button look="link" onClick={() => void showSuccessor(shownStore()).catch(complain)}>
      Show the plan in the file
    </Button>
  )
  return (
    <Banner tone="warning" ways={ways}>
      <b>The file holds another plan now.</b> This review is parked, and goes on when its plan is back.
    </Banner>
  )
}

function AnotherIsParked({ plan }: { plan: string }) {
  const { result: parked } = useAnswer('parked.latest', { plan })
  const [dismissed, setDismissed] = useState(false)
  if (!parked || dismissed) return null
  async function resume(id: string) {
    if (await ask('parked.resume', { plan, parked: id })) await showPlan(id)
  }
  const ways = (
    <>
      <Button look="link" onClick={() => void showPlan(parked.id)}>
        Show it
      </Button>
      <Button look="link" onClick={() => void resume(parked.id)}>
        This is the same plan
      </Button>
    </>
  )
  return (
    <Banner tone="neutral" ways={ways} onDismiss={() => setDismissed(true)}>
      This file held {parked.title ? `“${parked.title}”` : 'another plan'} before. That review is parked.
    </Banner>
  )
}

/** Says that this review is parked, or, until it is begun, that another one is parked at its path. */
export function ParkedBanner() {
  const store = useApp(({ open }) => open)
  useEffect(() => store && followPath(store), [store])
  const id = usePlan((plan) => plan.id)
  const parked = usePlan(({ status }) => status.state === 'parked')
  const begun = usePlan(({ threads, review }) => threads.length + review.rounds.length > 0)
  const owns = useMay('owner')
  if (parked) return <ThisIsParked />
  return owns && !begun && <AnotherIsParked key={id} plan={id} />
}
