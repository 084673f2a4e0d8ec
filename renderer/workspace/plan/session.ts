import { joinRooms } from '#shared/client/rooms'
import { connection } from '../host/connection'
import { native } from '../host/route'
import type { PlanState, PlanStore } from '../plan-state'
import { features } from '../registry/registry'
import { useApp } from '../store'
import { createPlanStore } from './create-store'
import { followPending } from './follow-pending'

/** One use of an open plan. */
export interface Session {
  store: PlanStore
  release(): void
  /** Closes at once, without waiting for unsent typing. For a plan that the host no longer knows. */
  abandon(): void
}

/** The host stores typing within a second of hearing it. */
const handOverMs = 1500

const sessions = new Map<string, Promise<{ use(): Session }>>()

/** The plans that this window has open, each with whether it holds work that the host has not had. */
export const openPlans = new Map<PlanStore, () => boolean>()

async function connect(id: string) {
  let store: PlanStore | undefined
  const early: Partial<PlanState> = {}
  const hear = (plan: string, change: Partial<PlanState>) => {
    if (plan === id && store) store.setState(change)
    else if (plan === id) Object.assign(early, change)
  }
  const stops = [
    connection.on('status', ({ plan, status }) => hear(plan, { status })),
    connection.on('checked', ({ plan, ...checked }) => hear(plan, { checked })),
    () => void sessions.delete(id),
  ]
  const close = () => stops.forEach((stop) => stop())
  // A guest keeps a copy of each room, and needs only what that lacks.
  const documents = !connection.route.keep
  const opened = await connection.send('plan.open', { plan: id, documents }).catch((error: unknown) => {
    close()
    throw error
  })
  const rooms = joinRooms(connection, opened)
  const hasUnsent = () =>
    !rooms.typing.acknowledged ||
    !!store?.getState().pending.length ||
    features.some((feature) => store && feature.hasUnsentWork?.(store))
  const warn = (event: BeforeUnloadEvent) => {
    if (hasUnsent()) event.preventDefault()
  }
  // The app's own window asks before it closes.
  if (!native) addEventListener('beforeunload', warn)
  stops.push(
    connection.on('state', ({ kind }) => {
      if (kind !== 'online') return
      connection.send('plan.open', { plan: id }).then(
        // A guest who began offline joined the rooms of their last visit. If the names have changed since, reload.
        (now) =>
          now.rooms.review === opened.rooms.review ? hear(id, { status: now.status }) : location.reload(),
        (error: Error) => hear(id, { status: { state: 'failed', message: error.message, setAside: [] } }),
      )
    }),
    useApp.subscribe(({ project }, before) => {
      const entry = project !== before.project && project?.plans.find((each) => each.id === id)
      if (entry) hear(id, { entry })
    }),
    () => removeEventListener('beforeunload', warn),
    () => rooms.leave(),
    () => void connection.send('plan.close', { plan: id }).catch(() => {}),
  )
  await rooms.ready
  const ready = (store = createPlanStore(opened, rooms))
  ready.setState(early)
  openPlans.set(ready, hasUnsent)
  stops.push(
    followPending(ready),

    () => void openPlans.delete(ready),
  )

  for (const feature of features) {
    const stop = feature.onPlanOpen?.(ready, opened)
    if (stop) stops.push(stop)
  }

  let users = 0
  let closing: ReturnType<typeof setTimeout> | undefined
  // Stay in the rooms until the host has been connected for a whole `handOverMs`, and nothing is left unsent.
  function closeWhenHandedOver() {
    const inTouch = rooms.text.synced
    closing = setTimeout(
      () => (inTouch && rooms.text.synced && !hasUnsent() ? close() : closeWhenHandedOver()),
      handOverMs,
    )
  }
  function abandon() {
    clearTimeout(closing)
    close()
  }
  stops.push(connection.on('forgotten', ({ plan }) => plan === id && users === 0 && abandon()))
  return {
    use(): Session {
      clearTimeout(closing)
      if (users++ === 0) rooms.text.awareness.setLocalState({})
      return {
        store: ready,
        release() {
          if (--users > 0) return
          rooms.text.awareness.setLocalState(null)
          closeWhenHandedOver()
        },
        abandon,
      }
    },
  }
}

/** Follows a plan, through reconnections, until it is released. */
export async function openSession(id: string): Promise<Session> {
  const session = sessions.get(id) ?? connect(id)
  sessions.set(id, session)
  return (await session).use()
}
