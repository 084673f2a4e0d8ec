import { dirname, join } from 'node:path'
import * as v from 'valibot'
import type { GateFinding } from '#shared/protocol/agents'
import { isInside, realPath, resolveInside } from '../../project/files/disk'
import { geminiHome, settingsPath } from './home'
import { temporaryFoldersOf } from './temporary-folders'
import { readJson } from '../setup/draft'
import type { JsonFile, JsonPath } from '../setup/json-file'
import { note, warning } from '../setup/model'

const systemFolders: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/GeminiCli',
  win32: 'C:\\ProgramData\\gemini-cli',
}

export const systemFolder = systemFolders[process.platform] ?? '/etc/gemini-cli'

/** Of the trust rules that cover the project, the one with the longest path decides. With none, it is not trusted yet. */
function isTrusted(project: string, settings: JsonFile[]) {
  const forced = process.env.GEMINI_CLI_TRUST_WORKSPACE
  if (forced === 'true' || forced === 'false') return forced === 'true'
  if (valueIn(settings, ['security', 'folderTrust', 'enabled']) === false) return true
  const file = process.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(geminiHome(), 'trustedFolders.json')
  const rules = v.parse(v.record(v.string(), v.unknown()), readJson(file).get([]))
  const [rule] = Object.entries(rules)
    .filter(([path, level]) => {
      const folder = level === 'TRUST_PARENT' ? dirname(path) : path
      return isInside(realPath(folder) ?? folder, project)
    })
    .sort(([a], [b]) => b.length - a.length)
  return !!rule && rule[1] !== 'DO_NOT_TRUST'
}

const valueIn = (files: JsonFile[], key: JsonPath) =>
  files.map((file) => file.get(key)).findLast((value) => value !== undefined)

/** The settings in force in a project. */
export function readLayers(project: string) {
  const systemPath = process.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(systemFolder, 'settings.json')
  const defaults = readJson(
    process.env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(dirname(systemPath), 'system-defaults.json'),
  )
  const user = readJson(settingsPath())
  const system = readJson(systemPath)
  const trusted = isTrusted(project, [defaults, user, system])
  const own = trusted ? [readJson(join(project, '.gemini', 'settings.json'))] : []
  const files = [defaults, user, ...own, system]
  return {
    user,
    trusted,
    get: (key: JsonPath) => valueIn(files, key),
    /** The strings of a list setting, joined from all the settings files. */
    lists: (key: JsonPath) =>
      files.flatMap((file) => file.get(key)).filter((each) => typeof each === 'string'),
  }
}

export type Layers = ReturnType<typeof readLayers>

export function describeSettings(layers: Layers, project: string, installed: boolean): GateFinding[] {
  const general = (...key: string[]) => layers.get(['general', ...key])
  const text = (value: unknown, unset: string) => (typeof value === 'string' ? value : unset)
  const configured = text(general('plan', 'directory'), '')
  const custom = configured && resolveInside(project, configured)?.path
  const temporary = join(
    temporaryFoldersOf(project)[0] ?? join(geminiHome(), 'tmp', '<project>'),
    '<session>',
    'plans',
  )
  const count = general('sessionRetention', 'maxCount')
  const limit =
    text(general('sessionRetention', 'maxAge'), '30d') +
    (typeof count === 'number' ? `, or beyond the latest ${count}` : '')
  const kept = custom
    ? 'a plans folder of your own is never cleared'
    : general('sessionRetention', 'enabled') === false && 'sessions and their plans are kept'
  return [
    installed &&
      !layers.trusted &&
      warning(
        `Gemini CLI does not trust ${project} yet. Until you trust it there, it runs no hooks in it, and asks in the terminal.`,
      ),
    !!configured &&
      !custom &&
      warning(`general.plan.directory ("${configured}") lies outside the project, so Gemini CLI ignores it.`),
    note(`Plans folder: ${custom || temporary}`),
    note(`Retention: ${kept || `sessions and their plans are deleted after ${limit}`}.`),
    note(
      general('plan', 'modelRouting') === false
        ? 'Model routing: off, so the model stays the same after approval.'
        : 'Model routing: on. With the auto model, Pro writes the plan and Flash carries it out.',
    ),
    note(`Default mode: ${text(general('defaultApprovalMode'), 'default')}.`),
  ].filter((finding) => !!finding)
}
