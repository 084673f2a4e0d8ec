import { randomBytes } from 'node:crypto'
import type { WebSocket } from 'ws'
import { budget, megabytes } from './budget'
import type { Bus } from './bus'
import { decodeFrame, encodeFrame, guestIdBytes } from './frames'

/** A person has three sockets: one for commands, and one for each room of their plan. */
const maxGuestSockets = 600
const maxBacklog = megabytes(32)

/** The host's end of its mailbox. */
export interface HostLine {
  send(frame: Buffer): void
  close(): void
}

interface Mailbox {
  guests: Map<string, WebSocket>
  subscription: ReturnType<Bus['subscribe']>
}

const toHost = (mailbox: string) => `planroom:host:${mailbox}`
const toGuests = (mailbox: string) => `planroom:guests:${mailbox}`

/** Sends, unless the other end has stopped reading. */
export const sendOrDrop = (socket: WebSocket, data: Uint8Array) =>
  socket.bufferedAmount > maxBacklog ? socket.terminate() : socket.send(data)

/** Forwards frames between each host and its guests. */
export class Exchange {
  readonly #bus: Bus
  readonly #mailboxes = new Map<string, Mailbox>()

  constructor(bus: Bus) {
    this.#bus = bus
  }

  /** `replaced` runs when the same host connects again, here or on another node. */
  async host(mailbox: string, deliver: (frame: Buffer) => void, replaced: () => void): Promise<HostLine> {
    const reset = encodeFrame('reset')
    let current = true
    await this.#bus.publish(toHost(mailbox), reset)
    const subscription = this.#bus.subscribe(toHost(mailbox), (frame) => {
      if (!frame.equals(reset)) return deliver(frame)
      current = false
      replaced()
    })
    await subscription.ready.catch((error: unknown) => {
      subscription.stop()
      throw error
    })
    const send = (frame: Buffer) => void (current && this.#bus.publish(toGuests(mailbox), frame))
    send(reset)
    return {
      send,
      close() {
        subscription.stop()
        send(reset)
      },
    }
  }

  guest(name: string, socket: WebSocket): void {
    const { guests, subscription } = this.#mailboxes.get(name) ?? this.#openMailbox(name)
    if (guests.size >= maxGuestSockets) return socket.close(1013, 'This host has too many guests.')
    const id = randomBytes(guestIdBytes).toString('hex')
    guests.set(id, socket)

    // Each frame waits on the same promise, so they stay in order behind the subscription.
    const forward = (frame: Buffer) =>
      void subscription.ready
        .then(() => this.#bus.publish(toHost(name), frame))
        .catch(() => false)
        .then((heard) => heard || socket.close(1013, 'The host is away.'))
    const frames = budget(2000, 200)
    const bytes = budget(megabytes(32), megabytes(1))

    forward(encodeFrame('open', id))
    socket.on('message', (data: Buffer) =>
      frames() && bytes(data.length) ? forward(encodeFrame('data', id, data)) : socket.terminate(),
    )
    socket.once('close', () => {
      forward(encodeFrame('close', id))
      guests.delete(id)
      if (guests.size > 0) return
      subscription.stop()
      this.#mailboxes.delete(name)
    })
  }

  #openMailbox(name: string): Mailbox {
    const guests = new Map<string, WebSocket>()
    const subscription = this.#bus.subscribe(toGuests(name), (bytes) => {
      const frame = decodeFrame(bytes)
      const socket = frame && guests.get(frame.guest)
      if (frame?.kind === 'reset') for (const guest of guests.values()) guest.close(1012)
      else if (frame?.kind === 'close') socket?.close(1000)
      else if (socket) sendOrDrop(socket, frame.data)
    })
    const mailbox = { guests, subscription }
    this.#mailboxes.set(name, mailbox)
    return mailbox
  }
}
