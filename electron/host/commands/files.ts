import { readPlanFile } from '../../project/files/text-file'
import type { Handlers } from '../client'

export const fileHandlers: Handlers<'file.read'> = {
  'file.read': ({ path }) => readPlanFile(path).text,
}
