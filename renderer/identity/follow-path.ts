import { writingState } from '../threads/state'
import { complain } from '../ui/toasts'
import { connection } from '../workspace/host/connection'
import { showPlan } from '../workspace/navigation'
import type { PlanStore } from '../workspace/plan-state'
import { may, useApp } from '../workspace/store'

/** How long typing must pause before the plan is switched, so that the rest of a sentence does not land in the new one. */
const pauseMs = 2000
let lastKey = -Infinity

addEventListener('keydown', () => (lastKey = performance.now()), { capture: true, passive: true })

/** Shows the plan that has this one's path now. */
export async function showSuccessor(store: PlanStore): Promise<void> {
  const plan = await connection.send('parked.successor', { plan: store.getState().id })
  if (useApp.getState().open === store) await showPlan(plan)
}

/** When the review on the screen is parked, the owner's window goes on to the plan in the file, once they stop writing. */
export function followPath(store: PlanStore): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined
  function follow() {
    const { composing, writing } = writingState.of(store).getState()
    const busy = composing || writing || useApp.getState().dialog || performance.now() - lastKey < pauseMs
    if (busy) timer = setTimeout(follow, 250)
    else showSuccessor(store).catch(complain)
  }
  const stop = store.subscribe((now, before) => {
    if (now.status.state === before.status.state) return
    clearTimeout(timer)
    if (now.status.state === 'parked' && may('owner')) follow()
  })
  return () => {
    stop()
    clearTimeout(timer)
  }
}
