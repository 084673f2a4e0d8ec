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
  /** Asked when the host is out of reach: the reason to give up, if this side knows that it is no longer let in. */
  knownEnd?(): string | undefined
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
  | { kind: 'closed'; reason: string; code?: number }

type Listeners = { [Name in EventName]: (data: Events[Name]) => void } & {
  state: (state: ConnectionState) => void
  sent: (command: SentCommand) => void
}

export interface SentCommand {
  message: CommandMessage
  answer: Promise<unknown>
}

interface Unanswered extends SentCommand {
  /** A later message with the same id, which goes out when this one is answered. */
  next?: CommandMessage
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

  /**
   * Waits for as long as the host is away. It rejects when the host refuses, or the connection is closed.
   * With the `id` of an unanswered command it takes that one's place, and both get the last answer. So a draft that
   * is saved on each keystroke builds up no queue.
   */
  send<Name extends CommandName>(
    name: Name,
    input: CommandInput<Name>,
    id = nanoid(),
  ): Promise<CommandResult<Name>> {
    if (this.state.kind === 'closed') return Promise.reject(new Refusal(this.state.reason))
    const message = { id, name, input }
    const earlier = this.#unanswered.get(id)
    if (earlier) earlier.next = message
    return (earlier ?? this.#begin(message)).answer as Promise<CommandResult<Name>>
  }

  /** Oldest first. */
  get unanswered(): SentCommand[] {
    return [...this.#unanswered.values()]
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

  close(reason = 'The connection to Planroom was closed.', code?: number): void {
    if (this.state.kind === 'closed') return
    clearTimeout(this.#retry)
    this.#enter({ kind: 'closed', reason, code })
    this.#socket?.close()
    for (const { reject } of this.#unanswered.values()) reject(new Refusal(reason))
    this.#unanswered.clear()
  }

  /** Takes an unanswered command for done, so that it is not repeated. */
  protected withdraw(id: string): void {
    this.#unanswered.get(id)?.resolve(undefined)
    this.#unanswered.delete(id)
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
      code >= 4400 && code < 4500 ? this.close(reason, code) : this.#dropped()
  }

  #dropped(reason?: string) {
    if (this.state.kind === 'closed') return
    const end = this.route.knownEnd?.()
    if (end) return this.close(end)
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
    if (command?.next) return this.#transmit(command)
    this.#unanswered.delete(message.id)
    if ('error' in message) command?.reject(new Refusal(message.error))
    else command?.resolve(message.result)
  }

  #begin(message: CommandMessage) {
    const command = { message } as Unanswered
    command.answer = new Promise((resolve, reject) => Object.assign(command, { resolve, reject }))
    this.#unanswered.set(message.id, command)
    if (this.state.kind === 'online') this.#transmit(command)
    this.#events.emit('sent', command)
    return command
  }

  #transmit(command: Unanswered) {
    command.message = command.next ?? command.message
    command.next = undefined
    this.#socket?.send(JSON.stringify(command.message))
  }

  #welcomed() {
    this.#failures = 0
    for (const command of this.#unanswered.values()) this.#transmit(command)
    this.#enter({ kind: 'online' })
  }

  #enter(state: ConnectionState) {
    this.state = state
    this.#events.emit('state', state)
  }
}
