import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { app, nativeTheme, screen, type BrowserWindow } from 'electron'
import { fitted, parseLook, type Look } from './look'

const file = () => join(app.getPath('userData'), 'look.json')

/** None of this is worth an error: without the file, the window has its usual size and the system's theme. */
function recall(): Look {
  try {
    return parseLook(JSON.parse(readFileSync(file(), 'utf8')))
  } catch {
    return {}
  }
}

function remember(change: Look) {
  try {
    writeFileSync(file(), JSON.stringify({ ...recall(), ...change }))
  } catch {
    // See `recall`.
  }
}

/** Menus, dialogs and the title bar follow it. */
export function setTheme(theme: Required<Look>['theme']): void {
  if (nativeTheme.themeSource === theme) return
  nativeTheme.themeSource = theme
  remember({ theme })
}

/** Takes up the last theme, so that the first frame has the right colour, and says where the window was. */
export function restoreLook() {
  const { theme = 'system', bounds, maximised } = recall()
  nativeTheme.themeSource = theme
  return { bounds: bounds && fitted(bounds, screen.getDisplayMatching(bounds).workArea), maximised }
}

export const rememberPlace = (window: BrowserWindow) =>
  remember({ bounds: window.getNormalBounds(), maximised: window.isMaximized() })
