import WebSocket from 'ws'
import { Connection, ownerRoute, type Socket } from '#shared/client/connection'
import { messageOf } from '#shared/protocol/refusal'
import { runningHost } from '../system/address'
import { ensureHost } from './attach'
import { storePath } from '../system/data-folder'
import { isSuspended, suspendedMessage } from '../system/processes'

/** How often in a row a lost host is sought in vain before the command gives up. */
const attempts = 3
/** Long enough to follow Ctrl+Z with `bg`. */
const suspendedSeconds = 5

/** Calls back when the host behind an open socket has been suspended for a while. A busy host is waited for. */
function whenSuspended(socket: WebSocket, callback: (reason: string) => void) {
  let unanswered = 0
  const pings = setInterval(() => {
    if (socket.readyState === socket.OPEN) socket.ping()
    const pid = ++unanswered >= suspendedSeconds && runningHost()?.pid
    if (!pid || !isSuspended(pid)) return
    callback(suspendedMessage(pid, storePath()))
    socket.terminate()
  }, 1000).unref()
  socket.on('pong', () => (unanswered = 0)).on('close', () => clearInterval(pings))
}

/** The owner's connection from a command. It outlasts restarts, and closes with the cause when no host is to be had. */
export async function connectToHost(): Promise<Connection> {
  const found = [await ensureHost()]
  let failures = 0
  async function locate() {
    try {
      const address = found.pop() ?? (await ensureHost())
      failures = 0
      return address
    } catch (error) {
      if (++failures >= attempts) connection.close(messageOf(error))
      throw error
    }
  }
  function open(url: string) {
    const socket = new WebSocket(url, { perMessageDeflate: false })
    whenSuspended(socket, (reason) => connection.close(reason))
    return socket as unknown as Socket
  }
  const connection = new Connection(ownerRoute(locate, open))
  const told = new Set<string>()
  connection.on('welcome', ({ notices }) => {
    for (const notice of notices.filter((each) => !told.has(each))) {
      told.add(notice)
      console.error(`planroom: ${notice}`)
    }
  })
  return connection
}

export async function withHost<Result>(work: (connection: Connection) => Promise<Result>): Promise<Result> {
  const connection = await connectToHost()
  try {
    return await work(connection)
  } finally {
    connection.close()
  }
}
