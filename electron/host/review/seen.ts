import type { OpenPlan } from '../plans/open-plan'
import { sha256 } from '../../system/sha256'

const patienceMs = 750

/** Whether the plan has the text with this hash. A client's last keystrokes come by another socket, so it waits for them. */
export function seenText(plan: OpenPlan, hash: string): Promise<boolean> {
  return new Promise((resolve) => {
    const finish = (same: boolean) => {
      clearTimeout(timer)
      plan.doc.off('update', compare)
      resolve(same)
    }
    const compare = () => sha256(plan.text) === hash && finish(true)
    const timer = setTimeout(finish, patienceMs, false)
    plan.doc.on('update', compare)
    compare()
  })
}
