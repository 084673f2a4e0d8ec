import { defineConfig } from '@playwright/test'
import which from 'which'

export default defineConfig({
  testDir: 'tests/e2e',
  // Windows on one display would take each other's keyboard focus.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  forbidOnly: true,
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: {
      executablePath: process.env.PLANROOM_CHROMIUM ?? which.sync('chromium', { nothrow: true }) ?? undefined,
      args: ['--disable-quic', '--disable-background-networking', '--disable-component-update'],
    },
  },
})
