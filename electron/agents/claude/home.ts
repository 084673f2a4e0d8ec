import { join } from 'node:path'
import { homeFolder } from '../../project/files/disk'

export const claudeHome = () => process.env.CLAUDE_CONFIG_DIR || join(homeFolder(), '.claude')

export const settingsPath = () => join(claudeHome(), 'settings.json')
