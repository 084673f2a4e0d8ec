import { WebsocketProvider } from 'y-websocket'
import type { OpenedPlan } from '../protocol/plans'
import { docFrom } from '../review/documents'
import type { Connection, Route } from './connection'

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

/** Resolves once the host has sent the document or, while it is away, this side's own copy is loaded. */
function arrived(connection: Connection, provider: WebsocketProvider) {
  const kept = connection.route.keep?.(provider.roomname, provider.doc)
  return new Promise<void>((resolve) => {
    provider.once('sync', () => resolve())
    void kept?.then(() => connection.state.kind === 'offline' && resolve())
  })
}

/** A plan's two rooms. Each has a `doc`, and the text room's `awareness` carries presence. */
export function joinRooms(connection: Connection, { rooms, documents }: OpenedPlan) {
  const text = joinRoom(connection.route, rooms.text, documents?.text)
  const review = joinRoom(connection.route, rooms.review, documents?.review)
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
    /** Both documents have arrived. */
    ready: Promise.all(documents ? [] : [text, review].map((provider) => arrived(connection, provider))),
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
