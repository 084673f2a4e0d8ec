import { createNanoEvents } from 'nanoevents'
import { nanoid } from 'nanoid'
import type { Doc } from 'yjs'
import {
  protocolVersion,
  type CommandInput,
  type CommandMessage,
  type CommandName,
  type CommandResult,
  type EventName,
  type Events,
  type HostAddress,
  type HostMessage,
} from '../protocol/messages'
import { Refusal } from '../protocol/refusal'
import type { TypingMemory } from './typing'

/** The part of a WebSocket that the control socket and y-websocket use. */
export type Socket = Pick<
  WebSocket,
  'send' | 'close' | 'onopen' | 'onmessage' | 'onclose' | 'onerror' | 'readyState' | 'binaryType' | 'OPEN'
>

/** A way to the host: straight over loopback for the owner, or encrypted through a relay for a guest. */
export interface Route {
  /** Runs before each attempt to connect, since a restarted host may have moved. */
  prepare?(): Promise<void>
  /** `path` is `control`, or a room's name. */
  open(path: string): Socket
  /** Loads this side's own copy of a room into `doc`, and keeps that copy up to date. */
  keep?(room: string, doc: Doc): Promise<void>
  /** Remembers which typing in that copy the host has not acknowledged. */
  typingIn?(room: string): TypingMemory
}

export function ownerRoute(locate: () => Promise<HostAddress>, open: (url: string) => Socket): Route {
  let address: HostAddress | undefined
  return {
    async prepare() {
      address = await locate()
    },
    open: (path) =>
      open(
        `ws://${address?.hostname ?? '127.0.0.1'}:${address?.port}/${path}?token=${address?.token}&v=${protocolVersion}`,
      ),
  }
}

/** `closed` is final: this side hung up, or the host refused it for the given reason. */
export type ConnectionState =
  | { kind: 'connecting' | 'online' }
  | { kind: 'offline'; reason?: string }
  | { kind: 'closed'; reason: string }

type Listeners = { [Name in EventName]: (data: Events[Name]) => void } & {
  state: (state: ConnectionState) => void
}

interface Unanswered {
  message: CommandMessage
  resolve(result: unknown): void
  reject(error: Error): void
}

/** The control socket. It reconnects by itself, and repeats the commands that were not answered. */
export class Connection {
  state: ConnectionState = { kind: 'connecting' }
  readonly route: Route
  readonly #events = createNanoEvents<Listeners>()
  readonly #unanswered = new Map<string, Unanswered>()
  #socket?: Socket
  #retry?: ReturnType<typeof setTimeout>
  #failures = 0

  constructor(route: Route) {
    this.route = route
    void this.#connect()
  }

  /** Waits for as long as the host is away. It rejects when the host refuses, or the connection is closed. */
  send<Name extends CommandName>(name: Name, input: CommandInput<Name>, id = nanoid()) {
    return new Promise<CommandResult<Name>>((resolve, reject) => {
      if (this.state.kind === 'closed') return reject(new Refusal(this.state.reason))
      const message = { id, name, input }
      this.#unanswered.set(id, { message, resolve, reject })
      if (this.state.kind === 'online') this.#socket?.send(JSON.stringify(message))
    })
  }

  on<Name extends keyof Listeners>(name: Name, listener: Listeners[Name]): () => void {
    return this.#events.on(name, listener)
  }

  /** Runs now if online, and after each reconnection: the host forgets what a socket followed. */
  whenever(follow: () => void): () => void {
    if (this.state.kind === 'online') follow()
    return this.on('state', (state) => {
      if (state.kind === 'online') follow()
    })
  }

  close(reason = 'The connection to Planroom was closed.'): void {
    if (this.state.kind === 'closed') return
    clearTimeout(this.#retry)
    this.#enter({ kind: 'closed', reason })
    this.#socket?.close()
    for (const { reject } of this.#unanswered.values()) reject(new Refusal(reason))
    this.#unanswered.clear()
  }

  async #connect() {
    try {
      await this.route.prepare?.()
    } catch (error) {
      return this.#dropped(error instanceof Error ? error.message : undefined)
    }
    if (this.state.kind === 'closed') return
    const socket = (this.#socket = this.route.open('control'))
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(String(data)) as HostMessage)
    // A close always follows an error, and Node's sockets throw when nobody listens for it.
    socket.onerror = () => {}
    socket.onclose = ({ code, reason }) =>
      code >= 4400 && code < 4500 ? this.close(reason) : this.#dropped()
  }

  #dropped(reason?: string) {
    if (this.state.kind === 'closed') return
    this.#retry = setTimeout(() => void this.#connect(), Math.min(50 * 2 ** this.#failures++, 2000))
    this.#enter({ kind: 'offline', reason })
  }

  #receive(message: HostMessage) {
    if (this.state.kind === 'closed') return
    if ('event' in message) {
      this.#events.emit(message.event, message.data as never)
      if (message.event === 'welcome' && this.state.kind !== 'online') this.#welcomed()
      return
    }
    const command = this.#unanswered.get(message.id)
    this.#unanswered.delete(message.id)
    if ('error' in message) command?.reject(new Refusal(message.error))
    else command?.resolve(message.result)
  }

  #welcomed() {
    this.#failures = 0
    for (const { message } of this.#unanswered.values()) this.#socket?.send(JSON.stringify(message))
    this.#enter({ kind: 'online' })
  }

  #enter(state: ConnectionState) {
    this.state = state
    this.#events.emit('state', state)
  }
}
