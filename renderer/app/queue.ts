import type { Wait } from '#shared/protocol/agents'
import { connection } from './connection'
import { showWait } from './navigation'
import { native } from './route'
import { useApp, waitFor } from './store'

/** How long after a key, click or scroll the user still counts as working. */
const workingMs = 30_000
let lastInput = -Infinity

for (const type of ['keydown', 'pointerdown', 'wheel'])
  addEventListener(type, () => (lastInput = performance.now()), { capture: true, passive: true })

/** After a verdict, the user is free for the next plan. */
export const finishWork = () => void (lastInput = -Infinity)

function isWorking() {
  const { dialog, open, board } = useApp.getState()
  const plan = open?.getState()
  if (!plan) return !!dialog || (!!board && performance.now() - lastInput < workingMs)
  return (
    !!dialog ||
    !!plan.composing ||
    waitFor(plan.id)?.state === 'waiting' ||
    performance.now() - lastInput < workingMs
  )
}

export function notify(wait: Wait) {
  if (!('Notification' in window) || Notification.permission !== 'granted') return
  const notification = new Notification(`${wait.agentName} is waiting for your review`, {
    body: wait.title,
    tag: wait.plan,
  })
  notification.addEventListener('click', () => {
    focus()
    void native?.raise()
    void showWait(wait)
  })
}

/** The waits that this window has seen waiting. One that is only expected back after a restart may be dead. */
const announced = new Set<string>()

function arrivals(queue: Wait[]) {
  const arrived = queue.filter(({ id, state }) => state === 'waiting' && !announced.has(id))
  for (const { id } of arrived) announced.add(id)
  return arrived
}

/** Shows the first of the plans that have arrived, unless the user is busy with another. */
export function offer(arrived: Wait[], working = isWorking()): void {
  if (arrived[0] && !working) void showWait(arrived[0])
  if (working || !document.hasFocus()) arrived.forEach(notify)
}

connection.on('queue', (queue) => {
  const working = isWorking()
  useApp.setState({ queue })
  offer(arrivals(queue), working)
})

/** Returns the waits that are new to this window. */
export async function followQueue(): Promise<Wait[]> {
  const queue = await connection.send('queue.follow', {})
  useApp.setState({ queue })
  return arrivals(queue)
}

/** The waiting plan after the one on the screen. */
export function nextWait(): Wait | undefined {
  const { queue, selected } = useApp.getState()
  const waiting = queue.filter(({ state }) => state === 'waiting')
  return waiting[(waiting.findLastIndex(({ plan }) => plan === selected) + 1) % waiting.length]
}
