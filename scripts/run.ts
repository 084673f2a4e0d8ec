import { spawnSync, type SpawnSyncOptions } from 'node:child_process'
import { messageOf } from '#shared/protocol/refusal'

/** Runs a program in this terminal, and ends the script if it fails. */
export function run(program: string, args: string[], options?: SpawnSyncOptions): void {
  const { status, error } = spawnSync(program, args, { stdio: 'inherit', ...options })
  if (error) throw error
  if (status !== 0) process.exit(status ?? 1)
}

export const build = () =>
  run(process.execPath, ['node_modules/electron-vite/bin/electron-vite.js', 'build', '--logLevel', 'warn'])

/** Runs a script's work, and shows a failure as its message alone. */
export function main(work: () => void): void {
  try {
    work()
  } catch (error) {
    console.error(messageOf(error))
    process.exit(1)
  }
}
