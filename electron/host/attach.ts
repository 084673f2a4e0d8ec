import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { connect } from 'node:net'
import { join } from 'node:path'
import { protocolVersion, type HostAddress } from '#shared/protocol/messages'
import { runningHost } from './address'
import { dataPath } from './data-folder'

/** The running host, if it answers: after a restart of the machine, its process id may be another program's. */
export async function reachableHost(): Promise<HostAddress | undefined> {
  const host = runningHost()
  if (!host) return undefined
  const probe = connect(host.port, '127.0.0.1')
  const answers = await once(probe, 'connect').then(Boolean, () => false)
  probe.destroy()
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
