import { build, main, run } from './run'
import { ensureElectron, ensureSystemPackages } from './runtime'

main(() => {
  ensureSystemPackages('tests')
  ensureElectron()
  build()
  run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run'])
  run(process.execPath, ['node_modules/@playwright/test/cli.js', 'test'])
})
