import { messageOf } from '#shared/protocol/refusal'
import { connection } from '../workspace/host/connection'
import type { PlanStore } from '../workspace/plan-state'
import { heard } from '../workspace/plan/heard'
import { nameOf } from '../workspace/plan/labels'
import { openPlans } from '../workspace/plan/session'

/** What would be lost of one plan. */
async function lossOf(store: PlanStore, unsent: boolean): Promise<string | undefined> {
  const { id, entry, rooms } = store.getState()
  const arrived = rooms.text.synced ? await heard(rooms) : !unsent
  if (!arrived) return `The host is away, and has not had your last changes to “${nameOf(entry)}”.`
  if (connection.state.kind !== 'online') return undefined
  // In the other states the text is in the file or in the store, and saving would bring a deleted file back.
  const { status } = await connection.send('plan.open', { plan: id })
  if (status.state !== 'saving' && status.state !== 'failed') return undefined
  const { state, message } = await connection.send('plan.save', { plan: id })
  return state === 'failed' ? `“${nameOf(entry)}” could not be saved. ${message}` : undefined
}

/** Lets the last keystrokes reach the host and be saved. Returns what closing the window would lose all the same. */
export async function handOver(): Promise<string[]> {
  const losses = await Promise.all(
    [...openPlans].map(([store, hasUnsent]) => lossOf(store, hasUnsent()).catch(messageOf)),
  )
  return losses.filter((loss) => loss !== undefined)
}
