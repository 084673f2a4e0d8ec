import type { WebSocket } from 'ws'

/** One socket of a client, be it the owner's own or a guest's, decrypted from the relay. */
export interface Channel {
  send(data: string | Uint8Array): void
  close(code: number, reason: string): void
  /** `closed` runs once, whichever side closed it. */
  listen(received: (data: Uint8Array) => void, closed: () => void): void
}

/** Room for the largest plan with its editing history. */
export const maxMessageBytes = 64 * 1024 * 1024

export function channelOf(socket: WebSocket): Channel {
  // A bad frame is followed by a close. With no listener it would end the process.
  socket.on('error', () => {})
  return {
    send: (data) => (socket.bufferedAmount > maxMessageBytes ? socket.terminate() : socket.send(data)),
    close: (code, reason) => socket.close(code, reason),
    listen(received, closed) {
      socket.on('message', (data: Buffer) => received(data))
      socket.once('close', closed)
    },
  }
}
