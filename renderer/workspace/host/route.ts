import { nanoid } from 'nanoid'
import { ownerRoute, type Route } from '#shared/client/connection'
import type { HostAddress } from '#shared/protocol/messages'
import type { Native } from '#shared/protocol/native'
import { proofOf } from '#shared/protocol/proof'

/** Present only in the owner's desktop window. */
export const native = (window as { planroom?: Native }).planroom

/** What the link says: the owner's `token`, and the `path` of a project or plan. */
export const link = new URLSearchParams(location.hash.slice(1))

async function pageHost(): Promise<HostAddress> {
  const token = link.get('token')
  if (!token) throw new Error('This link is incomplete. Run `planroom serve` for the whole one.')
  const nonce = nanoid()
  const answer = await fetch(`/proof/${nonce}`).catch(() => undefined)
  if (!answer) throw new Error('Planroom is not running. Start it again, and this page carries on.')
  if ((await answer.text()) !== proofOf(token, nonce))
    throw new Error('This link is out of date. Run `planroom serve` for a new one.')
  return { hostname: location.hostname, port: Number(location.port || 80), token }
}

export const route: Route = ownerRoute(native?.host ?? pageHost, (url) => new WebSocket(url))
