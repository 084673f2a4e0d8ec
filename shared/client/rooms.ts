import { WebsocketProvider } from 'y-websocket'
import * as Y from 'yjs'
import type { OpenedPlan } from '../protocol/plans'
import type { Route } from './connection'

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
  })
}

const synced = (provider: WebsocketProvider) =>
  new Promise<void>((resolve) => provider.once('sync', () => resolve()))

/** A plan's two rooms. Each has a `doc`, and the text room's `awareness` carries presence. */
export function joinRooms(route: Route, names: OpenedPlan['rooms']) {
  const text = joinRoom(route, names.text)
  const review = joinRoom(route, names.review)
  return {
    text,
    review,
    /** Both documents have arrived. */
    ready: Promise.all([synced(text), synced(review)]),
    leave() {
      for (const provider of [text, review]) {
        provider.destroy()
        provider.doc.destroy()
      }
    },
  }
}

export type Rooms = ReturnType<typeof joinRooms>
