import type { Wait } from '#shared/protocol/agents'
import { native } from '../workspace/host/route'
import { showWait } from '../workspace/navigation'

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
