import { once } from 'node:events'
import type { IncomingMessage, Server, ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import sirv from 'sirv'
import { pageFolder, pageHeaders } from './page'

let files: ReturnType<typeof sirv> | undefined

/** Serves the built renderer to a browser, which may then talk to this server alone. */
export function servePage(request: IncomingMessage, response: ServerResponse): void {
  for (const [name, value] of Object.entries(pageHeaders("'self'"))) response.setHeader(name, value)
  files ??= sirv(pageFolder, { etag: true })
  files(request, response)
}

/** Returns the port, which the system picks if it is 0. */
export async function bind(server: Server, port: number, address?: string): Promise<number> {
  await once(server.listen(port, address), 'listening')
  return (server.address() as AddressInfo).port
}
