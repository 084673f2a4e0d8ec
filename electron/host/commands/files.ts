import { readPlanFile } from '../../project/files/text-file'
import type { Handlers } from '../server/handlers'

export const fileHandlers: Handlers<'file.read'> = {
  'file.read': ({ path }) => readPlanFile(path).text,
}
