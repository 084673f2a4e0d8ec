import { mkdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import envPaths from 'env-paths'

/** A path in the user's data folder, which is made on first use and is private to the user. */
export function dataPath(...names: string[]): string {
  const folder = resolve(process.env.PLANROOM_HOME || envPaths('planroom', { suffix: '' }).data)
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  return join(folder, ...names)
}
