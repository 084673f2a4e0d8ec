import type { Wait } from '#shared/protocol/agents'
import { connection } from './connection'
import { showWait } from './navigation'
import { useApp, waitFor } from './store'

/** How long after a key, click or scroll the user still counts as working. */
const workingMs = 30_000
let lastInput = -Infinity

for (const type of ['keydown', 'pointerdown', 'wheel'])
  addEventListener(type, () => (lastInput = performance.now()), { capture: true, passive: true })

/** After a verdict, the user is free for the next plan. */
export const finishWork = () => void (lastInput = -Infinity)

function isWorking() {
  const { dialog, open } = useApp.getState()
  const plan = open?.getState()
  if (!plan) return !!dialog
  return (
    !!dialog ||
    !!plan.composing ||
    waitFor(plan.id)?.state === 'waiting' ||
    performance.now() - lastInput < workingMs
  )
}

function notify(wait: Wait) {
  if (!('Notification' in window) || Notification.permission !== 'granted') return
  const notification = new Notification(`${wait.agentName} is waiting for your review`, {
    body: wait.title,
    tag: wait.plan,
  })
  notification.addEventListener('click', () => {
    focus()
    void showWait(wait)
  })
}

connection.on('queue', (queue) => {
  const known = new Set(useApp.getState().queue.map(({ id }) => id))
  const arrived = queue.filter(({ id, state }) => state === 'waiting' && !known.has(id))
  const working = isWorking()
  useApp.setState({ queue })
  if (arrived[0] && !working) void showWait(arrived[0])
  if (working || !document.hasFocus()) arrived.forEach(notify)
})

export async function followQueue(): Promise<Wait[]> {
  const queue = await connection.send('queue.follow', {})
  useApp.setState({ queue })
  return queue
}

/** The waiting plan after the one on the screen. */
export function nextWait(): Wait | undefined {
  const { queue, selected } = useApp.getState()
  const waiting = queue.filter(({ state }) => state === 'waiting')
  return waiting[(waiting.findLastIndex(({ plan }) => plan === selected) + 1) % waiting.length]
}
