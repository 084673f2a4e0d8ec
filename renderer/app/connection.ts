import { Connection } from '#shared/client/connection'
import { GuestConnection } from '../share/guest-connection'
import { invite } from '../share/invite'
import { route } from './route'

export const connection = invite ? new GuestConnection(invite) : new Connection(route)
