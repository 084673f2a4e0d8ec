import { BrowserWindow, nativeTheme, type WebPreferences } from 'electron'
import { appOrigin } from '#shared/protocol/messages'

/** A sandboxed window on the bundled renderer, which can be led nowhere else. `link` is the page's fragment. */
export function createWindow(
  link: Record<string, string>,
  preferences: Pick<WebPreferences, 'preload' | 'session'>,
) {
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 900,
    minHeight: 560,
    title: 'Planroom',
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17181b' : '#ffffff',
    webPreferences: { ...preferences, sandbox: true, contextIsolation: true, spellcheck: false },
  })
  window.webContents.on('will-navigate', (event) => event.preventDefault())
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }))
  window.webContents.on('render-process-gone', () => window.isDestroyed() || window.reload())
  void window.loadURL(`${appOrigin}/index.html#${new URLSearchParams(link)}`)
  return window
}
