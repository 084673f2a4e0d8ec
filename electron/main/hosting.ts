import { app, BrowserWindow } from 'electron'
import type { HostAddress } from '#shared/protocol/messages'
import { messageOf } from '#shared/protocol/refusal'
import type { RunningHost } from '../host/start'

let running: RunningHost | undefined
let address: Promise<HostAddress> | undefined
/** Why the last host in this process stopped, for the next one to tell the owner. */
const news: string[] = []

/** The host that runs in this process, if it does. */
export const ownHost = () => running

/** The window reconnects by itself, and so starts the next host. */
async function retire(lost: RunningHost, reason: string) {
  news.push(reason)
  await lost.stop().catch((error: unknown) => news.push(messageOf(error)))
  running = address = undefined
  if (BrowserWindow.getAllWindows().length === 0) app.quit()
}

/** Becomes the host, unless another process is. */
export function findHost(): Promise<HostAddress> {
  return (address ??= import('../host/become-host')
    .then(({ becomeHost }) => becomeHost())
    .then((started) => {
      const own = (running = started.running)
      if (own) for (const message of news.splice(0)) own.notify(message)
      void own?.lost.then((reason) => retire(own, reason))
      own?.yieldToWindow()
      return started.address
    })
    .finally(() => {
      // Another process's host may go away, so it is looked for each time.
      if (!running) address = undefined
    }))
}
