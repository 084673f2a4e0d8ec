import { join, resolve } from 'node:path'
import { app, BrowserWindow, dialog, ipcMain, session, shell } from 'electron'
import { parseInvite } from '#shared/protocol/invite-link'
import type { ExportedFile } from '#shared/protocol/review'
import { findHost, ownHost } from './hosting'
import { joinReview } from './join'
import { registerPageScheme, servePage } from './page'
import { createWindow } from './window'

let window: BrowserWindow | undefined

/** Shows a project, a plan or someone's invite. With nothing, it shows the owner's window as it was. */
async function open(target?: string) {
  await app.whenReady()
  const invite = target && parseInvite(target)
  if (invite) {
    await joinReview(invite)
    return quitWhenUnused()
  }
  if (window && target) window.webContents.send('open', target)
  window ??= createWindow(target ? { path: target } : {}, {
    preload: join(__dirname, '../preload/index.cjs'),
  }).on('closed', () => (window = undefined))
  window.show()
}

/** With no window left, the host stays for as long as an agent waits or a guest is connected. */
function quitWhenUnused() {
  const quit = () => BrowserWindow.getAllWindows().length === 0 && app.quit()
  const running = ownHost()
  if (running) running.host.activity.whenIdle(0, quit)
  else quit()
}

function answerWindow() {
  ipcMain.handle('host', findHost)
  ipcMain.handle('choosePath', async (_event, kind: 'folder' | 'file') => {
    const { filePaths } = await dialog.showOpenDialog({
      properties: [kind === 'folder' ? 'openDirectory' : 'openFile'],
    })
    return filePaths[0]
  })
  ipcMain.handle('saveExport', async (_event, files: ExportedFile[], pdf: boolean) => {
    const { saveExport } = await import('./save-export')
    return window && saveExport(window, files, pdf)
  })
  ipcMain.handle('openInEditor', (_event, file: string) => shell.openPath(file))
  ipcMain.handle('join', (_event, link: string) => parseInvite(link) && open(link))
}

export function runDesktop(): void {
  const [, given] = process.argv.filter((argument) => !argument.startsWith('-')).slice(app.isPackaged ? 0 : 1)
  const target = given && (parseInvite(given) ? given : resolve(given))
  if (!app.requestSingleInstanceLock({ target })) return app.exit()
  registerPageScheme()
  answerWindow()
  app.on('second-instance', (_event, _argv, _folder, data) => void open((data as { target?: string }).target))
  app.on('window-all-closed', quitWhenUnused)
  app.on('will-quit', (event) => {
    event.preventDefault()
    void Promise.resolve(ownHost()?.stop()).finally(() => app.exit())
  })
  app.once('ready', () => servePage(session.defaultSession, 'ws://127.0.0.1:*'))
  void open(target)
}
