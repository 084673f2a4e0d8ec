import { createRequire } from 'node:module'
import { _electron, test as base } from '@playwright/test'
import { createSandbox } from './sandbox'

export { expect } from '@playwright/test'

export const displayEnv = () => {
  const { DISPLAY, XAUTHORITY, WAYLAND_DISPLAY, XDG_RUNTIME_DIR } = process.env
  return { DISPLAY, XAUTHORITY, WAYLAND_DISPLAY, XDG_RUNTIME_DIR }
}

/** Starts real Electron on the build, or the packaged app that PLANROOM_APP names. */
export async function launchApp(box, ...args) {
  const packaged = process.env.PLANROOM_APP
  const app = await _electron.launch({
    executablePath: packaged ?? createRequire(import.meta.url)('electron'),
    args: [...(packaged ? [] : ['.']), ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), ...args],
    env: { ...box.env, ...displayEnv() },
  })
  box.onClose(() => app.close())
  return { app, window: await app.firstWindow() }
}

export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async box({}, provide) {
    const box = createSandbox()
    await provide(box)
    await box.close()
  },
})
