import { Connection } from '#shared/client/connection'
import { GuestConnection } from './guest-connection'
import { invite } from './invite'
import { route } from './route'

export const connection = invite ? new GuestConnection(invite) : new Connection(route)
