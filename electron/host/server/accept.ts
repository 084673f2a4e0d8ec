import { closeCodes } from '#shared/protocol/messages'
import type { Activity } from './activity'
import type { Channel } from './channel'
import { mayReach, type Access } from './client'
import { serveControl, type ControlServices } from './control'
import type { Room } from './room'

/** Takes an authenticated socket to the control protocol, or to the room that `path` names. */
export type Accept = (channel: Channel, path: string, access: Access) => void

interface PlanWithRooms {
  activity: Pick<Activity, 'hold'>
  roomFor(access: Access, name: string): Room | undefined
}

export const acceptor =
  (control: ControlServices, openPlan: (id: string) => PlanWithRooms): Accept =>
  (channel, path, access) => {
    if (path === 'control') return serveControl(control, channel, access)
    const [id = ''] = path.split('/')
    const refuse = () => channel.close(closeCodes.unknownRoom, 'There is no such room.')
    if (!mayReach(access, id)) return refuse()
    try {
      const plan = openPlan(id)
      const room = plan.roomFor(access, path)
      if (room) room.join(channel, access, plan.activity.hold())
      else refuse()
    } catch {
      // `plan.open` gives the client the cause.
      refuse()
    }
  }
