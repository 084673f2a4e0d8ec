import { join } from 'node:path'
import {
  BrowserWindow,
  dialog,
  Menu,
  nativeTheme,
  shell,
  type BrowserWindowConstructorOptions,
  type ContextMenuParams,
} from 'electron'
import { appOrigin } from '#shared/protocol/messages'

/** A page that crashes more often than this is not loaded again unasked. */
const crashLimit = { times: 2, withinMs: 60_000 }

function reloadAfterCrashes(window: BrowserWindow) {
  let crashes: number[] = []
  async function recover(reason: string) {
    crashes = [...crashes.filter((at) => Date.now() - at < crashLimit.withinMs), Date.now()]
    if (crashes.length <= crashLimit.times) return window.reload()
    const { response } = await dialog.showMessageBox(window, {
      type: 'error',
      message: 'This window keeps crashing.',
      detail: `The system gives the reason “${reason}”. Plans and reviews are kept by the host, and an agent that is waiting goes on waiting.`,
      buttons: ['Try again', 'Close the window'],
      cancelId: 1,
    })
    if (window.isDestroyed()) return
    if (response === 0) window.reload()
    else window.close()
  }
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    // Electron cannot load a page from inside this event.
    setImmediate(() => window.isDestroyed() || void recover(reason))
  })
}

function showTextMenu(window: BrowserWindow, { isEditable, selectionText, editFlags }: ContextMenuParams) {
  if (!isEditable && !selectionText) return
  Menu.buildFromTemplate([
    { role: 'cut', enabled: editFlags.canCut, visible: isEditable },
    { role: 'copy', enabled: editFlags.canCopy },
    { role: 'paste', enabled: editFlags.canPaste, visible: isEditable },
    { role: 'selectAll', enabled: editFlags.canSelectAll, visible: isEditable },
  ]).popup({ window })
}

/** Whether the user would rather lose what they typed than keep the window. */
export const closesAnyway = (window: BrowserWindow, detail: string) =>
  dialog.showMessageBoxSync(window, {
    type: 'warning',
    message: 'Some of your typing is not saved.',
    detail,
    buttons: ['Keep the window open', 'Close anyway'],
    defaultId: 0,
    cancelId: 0,
  }) === 1

/** A sandboxed window on the bundled renderer, which can be led nowhere else. `link` is the page's fragment. */
export function createWindow(link: Record<string, string>, options: BrowserWindowConstructorOptions) {
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 900,
    minHeight: 560,
    title: 'Planroom',
    icon: join(__dirname, '../../resources/icons/window.png'),
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17181b' : '#ffffff',
    ...options,
    webPreferences: { ...options.webPreferences, sandbox: true, contextIsolation: true, spellcheck: false },
  })
  const { webContents } = window
  // A page may reload itself, and go nowhere else.
  webContents.on('will-navigate', (event) => event.url !== webContents.getURL() && event.preventDefault())
  webContents.setWindowOpenHandler(({ url }) => {
    // Any other scheme could start a program.
    if (/^https?:/.test(url)) void shell.openExternal(url)
    return { action: 'deny' }
  })
  webContents.on('context-menu', (_event, target) => showTextMenu(window, target))
  // A guest's page objects as it would in a browser, where Electron would refuse to close and say nothing.
  webContents.on('will-prevent-unload', (event) => {
    if (closesAnyway(window, 'The host is away, and has not had your last changes.')) event.preventDefault()
  })
  reloadAfterCrashes(window)
  void window.loadURL(`${appOrigin}/index.html#${new URLSearchParams(link)}`)
  return window
}
