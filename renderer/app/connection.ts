import { Connection } from '#shared/client/connection'
import { route } from './route'

export const connection = new Connection(route)
