import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** Installs a peer outside the project, once, and returns its folder. */
export function peer(name, version) {
  const prefix = join(tmpdir(), 'planroom-bench-peers', `${name.replaceAll('/', '-')}-${version}`)
  const folder = join(prefix, 'node_modules', name)
  mkdirSync(prefix, { recursive: true })
  if (!existsSync(folder))
    execFileSync('npm', ['install', '--ignore-scripts', '--prefix', prefix, `${name}@${version}`], {
      stdio: 'ignore',
    })
  return folder
}
