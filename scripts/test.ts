import { hasDisplay } from '../electron/client/launch-app'
import { build, main, run } from './run'
import { ensureElectron, ensureSystemPackages } from './runtime'

main(() => {
  ensureSystemPackages('tests')
  ensureElectron()
  build()
  const onScreen = (script: string, ...args: string[]) =>
    hasDisplay()
      ? run(process.execPath, [script, ...args])
      : run('xvfb-run', ['-a', '-s', '-screen 0 1600x1000x24', process.execPath, script, ...args])
  onScreen('node_modules/vitest/vitest.mjs', 'run')
  onScreen('node_modules/@playwright/test/cli.js', 'test')
})
