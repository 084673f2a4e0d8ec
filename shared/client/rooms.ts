import { WebsocketProvider } from 'y-websocket'
import * as Y from 'yjs'
import type { OpenedPlan } from '../protocol/plans'
import type { Connection, Route } from './connection'

function joinRoom(route: Route, name: string) {
  // y-websocket constructs its own sockets. A constructor that returns an object lets the route make them.
  function RoomSocket() {
    return route.open(name)
  }
  return new WebsocketProvider('planroom:', name, new Y.Doc(), {
    WebSocketPolyfill: RoomSocket as unknown as typeof WebSocket,
    // Tabs would otherwise sync with each other, past the host's role checks.
    disableBc: true,
    maxBackoffTime: 1000,
    connect: false,
  })
}

const synced = (provider: WebsocketProvider) =>
  new Promise<void>((resolve) => provider.once('sync', () => resolve()))

/** A plan's two rooms. Each has a `doc`, and the text room's `awareness` carries presence. */
export function joinRooms(connection: Connection, names: OpenedPlan['rooms']) {
  const text = joinRoom(connection.route, names.text)
  const review = joinRoom(connection.route, names.review)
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
    ready: Promise.all([synced(text), synced(review)]),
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
