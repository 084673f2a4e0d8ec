import { closeCodes } from '#shared/protocol/messages'
import { mayReach, type Access } from './client'
import type { Host } from '../host'
import type { Channel } from './channel'
import { serveControl } from './control'

/** Takes an authenticated socket to the control protocol or to a room. */
export function accept(host: Host, channel: Channel, path: string, access: Access): void {
  if (path === 'control') return serveControl(host, channel, access)
  const [id = ''] = path.split('/')
  const refuse = () => channel.close(closeCodes.unknownRoom, 'There is no such room.')
  if (!mayReach(access, id)) return refuse()
  try {
    const plan = host.plan(id)
    const room = plan.roomFor(access, path)
    if (room) room.join(channel, access, plan.activity.hold())
    else refuse()
  } catch {
    // `plan.open` gives the client the cause.
    refuse()
  }
}
