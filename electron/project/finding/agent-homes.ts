import { join } from 'node:path'
import { homeFolder } from '../files/disk'

export const geminiHome = () => join(process.env.GEMINI_CLI_HOME || homeFolder(), '.gemini')

export const claudeHome = () => process.env.CLAUDE_CONFIG_DIR || join(homeFolder(), '.claude')

export const codexHome = () => process.env.CODEX_HOME || join(homeFolder(), '.codex')

/** GSD loads the capabilities in this folder for every project. */
export const gsdGatePath = () =>
  join(process.env.GSD_HOME || homeFolder(), '.gsd', 'capabilities', 'planroom', 'capability.json')
