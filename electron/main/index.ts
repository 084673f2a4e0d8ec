import { resolve } from 'node:path'
import { app, dialog, ipcMain, shell, type BrowserWindow } from 'electron'
import type { HostAddress } from '#shared/protocol/messages'
import { dataPath } from '../host/data-folder'
import type { RunningHost } from '../host/start'
import { registerPageScheme, servePage } from './page'
import { createWindow } from './window'

let window: BrowserWindow | undefined
let running: RunningHost | undefined
let address: Promise<HostAddress> | undefined

function host() {
  return (address ??= import('../host/start')
    .then(({ becomeHost }) => becomeHost())
    .then((started) => {
      running = started.running
      return started.address
    })
    .finally(() => {
      // Another process's host may go away, so it is looked for each time.
      if (!running) address = undefined
    }))
}

function show(path?: string) {
  running?.host.activity.stop()
  if (!window) window = createWindow(path).on('closed', () => (window = undefined))
  else if (path) window.webContents.send('open', path)
  window.show()
}

const [, ...given] = process.argv
  .filter((argument) => !argument.startsWith('-'))
  .slice(app.isPackaged ? 0 : 1)
const path = given[0] && resolve(given[0])

app.setPath('userData', dataPath('window'))
if (app.requestSingleInstanceLock({ path })) {
  registerPageScheme()
  app.on('second-instance', (_event, _argv, _folder, data) => show((data as { path?: string }).path))
  app.on('window-all-closed', () =>
    running ? running.host.activity.whenIdle(0, () => app.quit()) : app.quit(),
  )
  app.on('will-quit', (event) => {
    event.preventDefault()
    void Promise.resolve(running?.stop()).finally(() => app.exit())
  })
  ipcMain.handle('host', host)
  ipcMain.handle('choosePath', async (_event, kind: 'folder' | 'file') => {
    const { filePaths } = await dialog.showOpenDialog({
      properties: [kind === 'folder' ? 'openDirectory' : 'openFile'],
    })
    return filePaths[0]
  })
  ipcMain.handle('openInEditor', (_event, file: string) => shell.openPath(file))
  void app.whenReady().then(() => {
    servePage()
    show(path)
  })
} else app.exit()
