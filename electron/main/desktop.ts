import { app, BrowserWindow, dialog, Menu, session } from 'electron'
import { parseInvite } from '#shared/protocol/invite-link'
import type { MenuState } from '#shared/protocol/native'
import { answerCalls } from './calls'
import { ownHost } from './hosting'
import { OwnerWindow } from './owner-window'
import { registerPageScheme, servePage } from './page'
import { isLink, startRequest, type StartRequest } from './start-request'

let owner: OwnerWindow | undefined

async function setMenu(state: MenuState) {
  const { applicationMenu } = await import('./menu')
  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() })
  Menu.setApplicationMenu(applicationMenu(state, { shown: () => owner, show: showOwner }))
}

function showOwner({ target, background = false }: StartRequest = {}): OwnerWindow {
  if (owner) {
    if (target) owner.tell('open', target)
    if (!background) owner.raise()
    return owner
  }
  owner = new OwnerWindow(target, background)
  owner.window.on('closed', () => (owner = undefined))
  answerCalls(owner, setMenu)
  return owner
}

async function followLink(link: string) {
  const invite = parseInvite(link)
  if (!Menu.getApplicationMenu()) await setMenu({ entries: [], recent: [] })
  if (invite) await (await import('./join')).joinReview(invite)
  else
    await dialog.showMessageBox({
      type: 'error',
      message: 'That is not a whole invite link.',
      detail: 'An invite ends in “#join=” and a long key. Ask for the link again.',
    })
  quitWhenUnused()
}

/** Shows a project, a plan or someone's invite. With nothing, it shows the owner's window as it was. */
async function open(request: StartRequest) {
  await app.whenReady()
  if (request.target && isLink(request.target)) await followLink(request.target)
  else showOwner(request)
}

/** With no window left, the host stays for as long as an agent waits or a guest is connected. A Mac app just stays. */
function quitWhenUnused() {
  if (process.platform === 'darwin') return
  const quit = () => BrowserWindow.getAllWindows().length === 0 && app.quit()
  const running = ownHost()
  if (running) running.whenIdle(0, quit)
  else quit()
}

export function runDesktop(): void {
  let first = startRequest(process.argv, app.isPackaged)
  if (!app.requestSingleInstanceLock(first)) return app.exit()
  registerPageScheme()
  // This spares Electron building its own. Ours comes with the window's table of actions.
  Menu.setApplicationMenu(null)
  // Windows shows notifications only for the id that the installer registered.
  if (app.isPackaged && process.platform === 'win32') app.setAppUserModelId('app.planroom')

  // macOS names what the app was started for in an event, before it is ready.
  const handOver = (event: Electron.Event, target: string) => {
    event.preventDefault()
    if (app.isReady()) void open({ target })
    else first = { target }
  }
  app.on('open-file', handOver).on('open-url', handOver)
  app.on('second-instance', (_event, _argv, _folder, request) => void open(request as StartRequest))
  app.on('window-all-closed', quitWhenUnused)
  app.on('will-quit', (event) => {
    event.preventDefault()
    void Promise.resolve(ownHost()?.stop()).finally(() => app.exit())
  })
  app.once('ready', () => {
    servePage(session.defaultSession, 'ws://127.0.0.1:*')
    void open(first).then(() => {
      app.on('activate', (_event, anyVisible) => anyVisible || showOwner())
      // A checkout would claim the links for a bare Electron. On Linux, the package's desktop entry claims them.
      if (app.isPackaged && process.platform !== 'linux') app.setAsDefaultProtocolClient('planroom')
    })
  })
}
