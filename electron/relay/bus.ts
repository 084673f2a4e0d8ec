import { EventEmitter } from 'node:events'

/** Carries frames between the sockets of one relay, on one node or several. It keeps nothing. */
export interface Bus {
  /** `ready` resolves once the listener hears whatever is published. */
  subscribe(channel: string, listener: (frame: Buffer) => void): { ready: Promise<unknown>; stop(): void }
  /** Says whether anyone was listening. */
  publish(channel: string, frame: Buffer): Promise<boolean>
  healthy(): boolean
  /** Frames may have been lost. */
  onBreak(listener: () => void): void
  close(): void
}

export function localBus(): Bus {
  const channels = new EventEmitter().setMaxListeners(0)
  return {
    subscribe(channel, listener) {
      channels.on(channel, listener)
      return { ready: Promise.resolve(), stop: () => void channels.off(channel, listener) }
    },
    publish: (channel, frame) => Promise.resolve(channels.emit(channel, frame)),
    healthy: () => true,
    onBreak() {},
    close() {},
  }
}
