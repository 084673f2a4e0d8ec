import { EventEmitter } from 'node:events'
import { Redis } from 'ioredis'
import { messageOf } from '#shared/protocol/refusal'
import type { Bus } from './bus'

/** Publish and subscribe is enough: the host is the authority, and after a break everyone syncs with it again. */
export async function redisBus(url: string): Promise<Bus> {
  const options = {
    lazyConnect: true,
    enableOfflineQueue: false,
    autoResubscribe: false,
    autoResendUnfulfilledCommands: false,
    maxRetriesPerRequest: 0,
    retryStrategy: () => 200,
  }
  const clients = [new Redis(url, options), new Redis(url, options)] as const
  const [publisher, subscriber] = clients
  const close = () => clients.forEach((client) => client.disconnect())
  let lastError: unknown
  for (const client of clients) client.on('error', (error) => (lastError = error))
  await Promise.all(clients.map((client) => client.connect())).catch((error: unknown) => {
    close()
    throw new Error(`Cannot reach Redis: ${messageOf(lastError ?? error)}`)
  })

  const channels = new EventEmitter().setMaxListeners(0)
  subscriber.on('messageBuffer', (channel: Buffer, frame: Buffer) => channels.emit(channel.toString(), frame))
  return {
    subscribe(channel, listener) {
      channels.on(channel, listener)
      return {
        ready: subscriber.subscribe(channel),
        stop() {
          // This fails only when the connection is lost, and the subscription with it.
          if (channels.off(channel, listener).listenerCount(channel) === 0)
            subscriber.unsubscribe(channel).catch(() => {})
        },
      }
    },
    publish: (channel, frame) => publisher.publish(channel, frame).then(Boolean, () => false),
    healthy: () => clients.every(({ status }) => status === 'ready'),
    onBreak: (listener) => clients.forEach((client) => client.on('close', listener)),
    close,
  }
}
