import type { HostAddress } from '#shared/protocol/messages'
import type { RunningHost } from '../host/start'

let running: RunningHost | undefined
let address: Promise<HostAddress> | undefined

/** The host that runs in this process, if it does. */
export const ownHost = () => running

/** Becomes the host, unless another process is. */
export function findHost(): Promise<HostAddress> {
  return (address ??= import('../host/start')
    .then(({ becomeHost }) => becomeHost())
    .then((started) => {
      running = started.running
      running?.host.checks.holdBack(300)
      running?.host.watching.holdBack(400)
      return started.address
    })
    .finally(() => {
      // Another process's host may go away, so it is looked for each time.
      if (!running) address = undefined
    }))
}
