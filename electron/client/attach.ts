import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { get } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { protocolVersion, type HostAddress } from '#shared/protocol/messages'
import { proofOf } from '#shared/protocol/proof'
import { runningHost } from '../host/address'
import { dataPath, storePath } from '../host/data-folder'
import { isSuspended, suspendedMessage } from '../host/processes'

/** A host that is only busy gets this long. One that is known to be suspended gets a second. */
const patienceSeconds = 10

/** Whether the host itself answers on its port. It throws if something accepts the connection, and then says nothing. */
function answersAt({ port, token, pid }: HostAddress & { pid: number }) {
  const nonce = randomUUID()
  let watch: NodeJS.Timeout
  return new Promise<boolean>((resolve, reject) => {
    const request = get({ host: '127.0.0.1', port, path: `/proof/${nonce}`, agent: false }, (response) =>
      resolve(
        text(response).then(
          (body) => body === proofOf(token, nonce),
          () => false,
        ),
      ),
    ).on('error', () => resolve(false))
    let seconds = 0
    watch = setInterval(() => {
      const suspended = isSuspended(pid)
      if (!suspended && ++seconds < patienceSeconds) return
      const silent = `Planroom's host (process ${pid}) holds ${storePath()}, but has not answered for ${seconds} seconds. Try again, or end it.`
      reject(new Error(suspended ? suspendedMessage(pid, storePath()) : silent))
      request.destroy()
    }, 1000)
  }).finally(() => clearInterval(watch))
}

/** The running host, if it answers: after a restart of the machine, its process id may be another program's. */
export async function reachableHost(): Promise<HostAddress | undefined> {
  const host = runningHost()
  if (!host) return undefined
  const answers = await answersAt(host)
  if (answers && host.version !== protocolVersion)
    throw new Error(
      `Another release of Planroom is running. Quit it, or end process ${host.pid}, and try again. Its reviews and invites are kept.`,
    )
  return answers ? { port: host.port, token: host.token } : undefined
}

/** What a detached host tells the process that started it. */
export type StartReport = { address: HostAddress } | { error: string }

/** Finds the host. With none, it starts one that outlives this process and exits when it is idle. */
export async function ensureHost(): Promise<HostAddress> {
  return (await reachableHost()) ?? startDetached()
}

function startDetached() {
  const child = spawn(process.execPath, [join(__dirname, 'detached-host.cjs')], {
    cwd: dataPath(),
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    env: { ...process.env, PLANROOM_HOME: dataPath(), ELECTRON_RUN_AS_NODE: '1' },
    windowsHide: true,
  })
  return new Promise<HostAddress>((resolve, reject) => {
    child.once('message', (report: StartReport) =>
      'address' in report ? resolve(report.address) : reject(new Error(report.error)),
    )
    child.once('error', reject)
    child.once('disconnect', () =>
      reject(new Error('The host stopped while starting. Run `planroom serve` to see why.')),
    )
  }).finally(() => child.unref())
}
