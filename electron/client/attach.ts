import { spawn } from 'node:child_process'
import { join } from 'node:path'
import type { HostAddress } from '#shared/protocol/messages'
import { dataPath } from '../system/data-folder'
import { reachableHost, type StartReport } from '../system/reachable-host'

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
