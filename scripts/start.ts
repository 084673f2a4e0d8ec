import { cpSync, existsSync, mkdtempSync, readdirSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { hasDisplay } from '../electron/client/launch-app'
import { build, main, run } from './run'
import { ensureElectron, ensureSystemPackages } from './runtime'

function isBuilt() {
  const built = statSync('out/renderer/index.html', { throwIfNoEntry: false })?.mtimeMs ?? 0
  return ['electron', 'renderer', 'shared'].every((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).every(
      (name) => statSync(join(folder, name)).mtimeMs < built,
    ),
  )
}

function copyOfExample() {
  const copy = join(mkdtempSync(join(tmpdir(), 'planroom-')), 'bookshop')
  cpSync('resources/example', copy, { recursive: true })
  console.log(`Opening a scratch copy of the example project: ${copy}`)
  return copy
}

main(() => {
  const [given] = process.argv.slice(2)
  // npm runs scripts in the package's folder, and names the caller's in INIT_CWD.
  const path = given ? resolve(process.env.INIT_CWD ?? '.', given) : copyOfExample()
  if (!existsSync(path)) throw new Error(`There is no file or folder at ${path}.`)
  if (!isBuilt()) build()
  if (hasDisplay()) {
    ensureSystemPackages('app')
    ensureElectron()
  }
  run(process.execPath, ['out/main/cli.cjs', path])
})
