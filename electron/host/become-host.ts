import { setTimeout as sleep } from 'node:timers/promises'
import { protocolVersion, type HostAddress } from '#shared/protocol/messages'
import { messageOf } from '#shared/protocol/refusal'
import { publishAddress, withdrawAddress } from '../system/address'
import { reachableHost } from '../system/reachable-host'
import { resumeInvites } from './sharing/handlers'
import { requireRoom, storePath } from '../system/data-folder'
import { Host } from './host'
import { isSuspended, lockHolder, suspendedMessage } from '../system/processes'
import { listen } from './server/server'
import type { Store } from './store/database'
import { openStore } from './store/open'
import { rescueUnsaved } from './plans/unsaved'

const lockWaitMs = 15_000
const storeCheckMs = 1000

export interface RunningHost {
  host: Host
  /** Saves everything, then lets go of the port and the store. It rejects, saying what, if something could not be saved. */
  stop(): Promise<void>
  /** Resolves with the reason once the store's file is gone. The host can keep nothing from then on, and must be stopped. */
  lost: Promise<string>
}

/** Becomes the host if the store's lock is free. Otherwise there is no `running`, and the address is the other host's. */
export async function becomeHost(port?: number): Promise<{ address: HostAddress; running?: RunningHost }> {
  let address = await reachableHost()
  if (!address) requireRoom()
  // The lock's holder may be between taking it and publishing its address, or on its way out.
  for (const deadline = Date.now() + lockWaitMs; !address; address = await reachableHost()) {
    const store = openStore(storePath())
    if (store) return run(store, port)
    const holder = lockHolder(storePath())
    if (holder && isSuspended(holder)) throw new Error(suspendedMessage(holder, storePath()))
    if (Date.now() > deadline)
      throw new Error(
        `${holder ? `Process ${holder}` : 'Another program'} holds ${storePath()}, but does not answer as Planroom's host. End it, and try again.`,
      )
    await sleep(25)
  }
  return { address }
}

/** A host that cannot start keeps neither its port nor the store's lock. */
async function run(store: Store, port?: number) {
  let host: Host | undefined
  let server: Awaited<ReturnType<typeof listen>> | undefined
  try {
    host = new Host(store)
    server = await listen(host, port)
    publishAddress(server.address, protocolVersion)
    resumeInvites(host)
    return { address: server.address, running: oversee(host, server) }
  } catch (error) {
    withdrawAddress()
    server?.close()
    await host?.close()
    store.close()
    throw error
  }
}

function oversee(host: Host, server: { close(): void }): RunningHost {
  const { store } = host
  const watch = setInterval(() => store.isInPlace(), storeCheckMs).unref()
  const lost = new Promise<string>((resolve) =>
    store.events.on('lost', (reason) => {
      for (const client of host.clients) host.welcome(client)
      // The command that found out is answered first.
      setImmediate(resolve, reason)
    }),
  )

  async function stop() {
    clearInterval(watch)
    withdrawAddress()
    server.close()
    const texts = [...host.plans.values()].map(({ file, text }) => ({ file, text }))
    let refusal: unknown
    store.events.on('refused', (error) => (refusal = error))
    await host.close()
    if (!refusal) return
    const unsaved = rescueUnsaved(
      texts.flatMap(({ file, text }) => (file.status.state === 'failed' ? { path: file.path, text } : [])),
    )
    if (unsaved.length > 0) throw new Error([messageOf(refusal), ...unsaved].join('\n'))
  }
  let stopping: Promise<void> | undefined
  return { host, lost, stop: () => (stopping ??= stop()) }
}

/** For a host with no window. Returns the same orderly exit, for other reasons to leave. */
export function stopOnSignals(running: RunningHost): () => void {
  function complain(error: unknown) {
    console.error(`planroom: ${messageOf(error)}`)
    process.exitCode = 2
  }
  const exit = () =>
    void running
      .stop()
      .catch(complain)
      .finally(() => process.exit())
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, exit)
  void running.lost.then(complain).then(exit)
  return exit
}
