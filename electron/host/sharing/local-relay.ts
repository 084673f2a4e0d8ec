import { networkInterfaces } from 'node:os'
import { messageOf } from '#shared/protocol/refusal'
import { localBus } from '../../relay/bus'
import { startRelay } from '../../relay/server'
import type { Dial } from './relay-line'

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

const shareAddress = () => process.env.PLANROOM_SHARE_ADDRESS || localAddress()

/** Where the links of a local relay on this port lead. */
export function localOrigin(port: number, address = shareAddress()): string {
  return new URL(`http://${address.includes(':') ? `[${address}]` : address}:${port}`).origin
}

/** Runs a relay inside the host, on one address of the local network: at the origin of existing links, or on a free port. */
export const localRelay =
  (mailbox: string, origin?: string): Dial =>
  async (deliver) => {
    const address = shareAddress()
    const port = origin ? Number(new URL(origin).port) : 0
    if (origin && origin !== localOrigin(port, address))
      throw new Error(`This link leads to ${origin}, and this machine’s address is now ${address}.`)
    const relay = await startRelay({ bus: localBus(), port, address }).catch((error: unknown) => {
      throw new Error(`${origin ? `Port ${port}` : 'A port'} could not be opened: ${messageOf(error)}`)
    })
    const { send } = await relay.exchange.host(mailbox, deliver, () => {})
    return { origin: localOrigin(relay.port, address), line: { send, close: relay.close } }
  }
