import { WebsocketProvider } from 'y-websocket'
import type { OpenedPlan } from '../protocol/plans'
import { docFrom } from '../review/documents'
import type { Connection, Route } from './connection'
import { Typing } from './typing'

function joinRoom(route: Route, name: string, state?: string) {
  // y-websocket constructs its own sockets. A constructor that returns an object lets the route make them.
  function RoomSocket() {
    return route.open(name)
  }
  const provider = new WebsocketProvider('planroom:', name, docFrom(state), {
    WebSocketPolyfill: RoomSocket as unknown as typeof WebSocket,
    // Tabs would otherwise sync with each other, past the host's role checks.
    disableBc: true,
    maxBackoffTime: 1000,
    connect: false,
  })
  sendOwnPresenceOnly(provider)
  return provider
}

const cursorMs = 50

/** y-websocket sends back every presence change that it hears, which makes a room's traffic quadratic. */
function sendOwnPresenceOnly(provider: WebsocketProvider) {
  const { awareness, _awarenessUpdateHandler: send } = provider
  let resting = false
  let changed = false
  function flush() {
    resting = changed
    changed = false
    if (!resting) return
    send({ added: [], updated: [awareness.clientID], removed: [] }, 'local')
    setTimeout(flush, cursorMs)
  }
  awareness.off('update', send)
  awareness.on('update', (_changes: unknown, origin: unknown) => {
    changed ||= origin === 'local'
    if (!resting) flush()
  })
  provider.on('status', ({ status }) => {
    if (status !== 'connected') return
    // A state counts only if its clock is new, so after a reconnection both sides would stay unseen.
    for (const id of awareness.meta.keys()) if (id !== awareness.clientID) awareness.meta.delete(id)
    awareness.setLocalState(awareness.getLocalState())
  })
}

/** Resolves once the host has sent both documents or, while it is away, this side's own copies are loaded. */
async function arrived(
  connection: Connection,
  text: WebsocketProvider,
  review: WebsocketProvider,
  kept: Promise<unknown>,
) {
  const synced = [text, review].map((room) => new Promise((resolve) => room.once('sync', resolve)))
  let stop = () => {}
  const fromCopies = new Promise<void>((resolve) => {
    // If the text never came on an earlier visit, its copy is no copy of the plan.
    const check = () => connection.state.kind === 'offline' && text.doc.store.clients.size > 0 && resolve()
    stop = connection.on('state', () => void kept.then(check))
    void kept.then(check)
  })
  await Promise.race([Promise.all(synced), fromCopies]).finally(stop)
}

/** A plan's two rooms. Each has a `doc`, and the text room's `awareness` carries presence. */
export function joinRooms(connection: Connection, { rooms, documents }: OpenedPlan) {
  const text = joinRoom(connection.route, rooms.text, documents?.text)
  const review = joinRoom(connection.route, rooms.review, documents?.review)
  const kept = Promise.all(
    [text, review].map(async ({ roomname, doc }) => connection.route.keep?.(roomname, doc)),
  )
  const typing = new Typing(text, connection.route.typingIn?.(rooms.text), kept)
  // Only the control socket finds the host again, so the rooms come and go with it.
  const followControl = () => {
    for (const provider of [text, review])
      if (connection.state.kind === 'online') provider.connect()
      else provider.disconnect()
  }
  const stopFollowing = connection.on('state', followControl)
  followControl()
  return {
    text,
    review,
    typing,
    /** Both documents have arrived. */
    ready: documents ? Promise.resolve() : arrived(connection, text, review, kept),
    leave() {
      stopFollowing()
      for (const provider of [text, review]) {
        provider.destroy()
        provider.doc.destroy()
      }
    },
  }
}

export type Rooms = ReturnType<typeof joinRooms>
