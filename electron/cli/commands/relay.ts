import { localBus } from '../../relay/bus'
import { newSecret } from '../../relay/secrets'
import { startRelay } from '../../relay/server'

interface Options {
  port: number
  listen?: string
  token?: string
  redis?: string
}

/** Runs until it is stopped. */
export async function run({ port, listen, token: given, redis }: Options): Promise<number> {
  if (redis && !given) throw new Error('Nodes that share a Redis must share a token. Give one with --token.')
  const token = given || newSecret()
  const bus = redis ? await (await import('../../relay/redis-bus')).redisBus(redis) : localBus()
  const relay = await startRelay({ bus, port, address: listen, token }).catch((error: unknown) => {
    bus.close()
    throw error
  })
  console.log(`The relay is listening on port ${relay.port}. Put it behind TLS before guests use it.`)
  if (!given) console.log(`Hosts need this token, which lasts until the relay stops: ${token}`)
  return 0
}
