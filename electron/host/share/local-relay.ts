import { networkInterfaces } from 'node:os'
import { localBus } from '../../relay/bus'
import { startRelay } from '../../relay/server'
import type { Store } from '../store/database'
import { records } from '../store/records'
import type { Dial } from './gate'

/** Bridges to containers and virtual machines lead to no colleague. */
const virtual = /^(docker|br-|veth|virbr|vmnet|vboxnet|bridge|vEthernet)/
const privateRange = /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.)/

/** This machine's address on its local network. A public address is never picked unasked. */
export function localAddress(interfaces = networkInterfaces()): string {
  const address = Object.entries(interfaces)
    .filter(([name]) => !virtual.test(name))
    .flatMap(([, addresses = []]) => addresses)
    .find((candidate) => privateRange.test(candidate.address))?.address
  if (address) return address
  throw new Error(
    'This machine is on no local network. Use a relay, or set PLANROOM_SHARE_ADDRESS to an address of its own.',
  )
}

/** Runs the relay inside the host, on one address of the local network. Its port stays the same, so links outlive a restart. */
export const localRelay =
  (store: Store, mailbox: string): Dial =>
  async (deliver) => {
    const address = process.env.PLANROOM_SHARE_ADDRESS || localAddress()
    const ports = records<number>(store, 'share-port')
    const start = (port: number) => startRelay({ bus: localBus(), port, address })
    const relay = await start(ports.get('local') ?? 0).catch(() => start(0))
    store.attempt(() => ports.set('local', relay.port))
    const { send } = await relay.exchange.host(mailbox, deliver, () => {})
    const name = address.includes(':') ? `[${address}]` : address
    return { origin: `http://${name}:${relay.port}`, line: { send, close: relay.close } }
  }
