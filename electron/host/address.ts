import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import type { HostAddress } from '#shared/protocol/messages'
import { dataPath } from './data-folder'

interface Published extends HostAddress {
  pid: number
  version: number
}

const addressFile = () => dataPath('host.json')

export function publishAddress(address: HostAddress, version: number): void {
  const draft = `${addressFile()}.new`
  writeFileSync(draft, JSON.stringify({ ...address, version, pid: process.pid }), { mode: 0o600 })
  renameSync(draft, addressFile())
}

export const withdrawAddress = () => rmSync(addressFile(), { force: true })

/** The running host's address. A file that a killed host left behind does not count. */
export function runningHost(): Published | undefined {
  try {
    const address = JSON.parse(readFileSync(addressFile(), 'utf8')) as Published
    process.kill(address.pid, 0)
    return address
  } catch {
    return undefined
  }
}
