import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { build, main, run } from './run'
import { ensureElectron } from './runtime'

/** The Electron that the tests ran on, so that nothing is downloaded twice. */
function installedElectron() {
  const dist = join(dirname(createRequire(import.meta.url).resolve('electron/package.json')), 'dist')
  const version = readFileSync(join(dist, 'version'), 'utf8').trim().replace(/^v/, '')
  return [`-c.electronDist=${dist}`, `-c.electronVersion=${version}`]
}

// It packages for this system and processor: the binaries of libsql and ripgrep are installed only for those.
main(() => {
  ensureElectron()
  build()
  run(process.execPath, [
    'node_modules/electron-builder/cli.js',
    ...installedElectron(),
    ...process.argv.slice(2),
  ])
})
