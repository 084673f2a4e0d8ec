import { setTimeout as sleep } from 'node:timers/promises'
import { protocolVersion, type HostAddress } from '#shared/protocol/messages'
import { publishAddress, withdrawAddress } from './address'
import { reachableHost } from './attach'
import { resumeInvites } from './commands/invites'
import { dataPath } from './data-folder'
import { Host } from './host'
import { listen } from './sockets/server'
import type { Store } from './store/database'
import { openStore } from './store/open'

export interface RunningHost {
  host: Host
  /** Saves everything, then lets go of the port and the store. */
  stop(): Promise<void>
}

/** Becomes the host if the store's lock is free. Otherwise there is no `running`, and the address is the other host's. */
export async function becomeHost(port?: number): Promise<{ address: HostAddress; running?: RunningHost }> {
  // The lock's holder may be between taking it and publishing its address, or on its way out.
  for (const deadline = Date.now() + 15_000; Date.now() < deadline; await sleep(25)) {
    const store = openStore(dataPath('planroom.db'))
    if (store) return run(store, port)
    const address = await reachableHost()
    if (address) return { address }
  }
  throw new Error(
    `Another program holds ${dataPath('planroom.db')}, but no host answers. Close it and try again.`,
  )
}

async function run(store: Store, port?: number) {
  const host = new Host(store)
  const server = await listen(host, port)
  publishAddress(server.address, protocolVersion)
  resumeInvites(host)
  let stopping: Promise<void> | undefined
  async function stop() {
    withdrawAddress()
    server.close()
    await host.close()
  }
  return { address: server.address, running: { host, stop: () => (stopping ??= stop()) } }
}

/** For a host with no window. Returns the same orderly exit, for other reasons to leave. */
export function stopOnSignals(running: RunningHost): () => void {
  const exit = () => void running.stop().finally(() => process.exit())
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, exit)
  return exit
}
