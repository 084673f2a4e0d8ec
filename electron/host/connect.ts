import WebSocket from 'ws'
import { Connection, ownerRoute, type Socket } from '#shared/client/connection'
import { ensureHost } from './attach'

/** The owner's connection from a command. It fails at once if no host can start, and later outlasts restarts. */
export async function connectToHost(): Promise<Connection> {
  const found = [await ensureHost()]
  const open = (url: string) => new WebSocket(url, { perMessageDeflate: false }) as unknown as Socket
  const connection = new Connection(ownerRoute(async () => found.pop() ?? ensureHost(), open))
  const stop = connection.on('welcome', ({ notices }) => {
    stop()
    for (const notice of notices) console.error(`planroom: ${notice}`)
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
