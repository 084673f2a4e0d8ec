import { join } from 'node:path'
import { homeFolder } from '../../project/files/disk'

export const codexHome = () => process.env.CODEX_HOME || join(homeFolder(), '.codex')
