import { join } from 'node:path'
import { app, type BrowserWindow } from 'electron'
import type { NativeEvents } from '#shared/protocol/native'
import { rememberPlace, restoreLook } from './appearance'
import { closesAnyway, createWindow } from './window'

/** How long a page may take to hand its typing over. */
const patienceMs = 10_000

/** The one window that has the preload, and with it the owner's token. */
export class OwnerWindow {
  readonly window: BrowserWindow
  /** Events for a page that is not listening yet. Absent while it is. */
  #kept?: (() => void)[] = []
  #closing?: { timer: NodeJS.Timeout }
  #mayClose = false
  #quitting = false

  /** In the `background`, it leaves the keyboard with whatever has it. */
  constructor(path: string | undefined, background: boolean) {
    const { bounds, maximised } = restoreLook()
    const window = (this.window = createWindow(path ? { path } : {}, {
      ...bounds,
      show: !background,
      webPreferences: { preload: join(__dirname, '../preload/index.cjs') },
    }))
    if (background) window.showInactive()
    // Maximising takes the focus on some systems.
    if (maximised && background) window.once('focus', () => window.maximize())
    else if (maximised) window.maximize()

    const deaf = () => void (this.#kept ??= [])
    window.webContents.on('did-navigate', deaf).on('render-process-gone', deaf)
    const quit = () => void (this.#quitting = true)
    app.on('before-quit', quit)
    window.on('close', (event) => this.#close(event))
    window.on('closed', () => {
      clearTimeout(this.#closing?.timer)
      app.off('before-quit', quit)
      // Holding the window back called the quit off.
      if (this.#quitting) app.quit()
    })
  }

  tell<Name extends keyof NativeEvents>(name: Name, ...args: Parameters<NativeEvents[Name]>): void {
    const send = () => this.window.webContents.send(name, ...args)
    if (this.#kept) this.#kept.push(send)
    else send()
  }

  listen(): void {
    this.#kept?.forEach((send) => send())
    this.#kept = undefined
  }

  raise(): void {
    if (this.window.isMinimized()) this.window.restore()
    this.window.show()
    if (process.platform === 'darwin') app.focus({ steal: true })
  }

  handedOver(losses: string[]): void {
    if (!this.#closing) return
    clearTimeout(this.#closing.timer)
    this.#mayClose = losses.length === 0 || closesAnyway(this.window, losses.join('\n\n'))
    this.#closing = undefined
    if (this.#mayClose) this.window.close()
    else this.#quitting = false
  }

  #close(event: Electron.Event) {
    if (this.#mayClose || this.#kept) {
      rememberPlace(this.window)
      // The layout is in the page's storage, which is written lazily.
      return this.window.webContents.session.flushStorageData()
    }
    event.preventDefault()
    if (this.#closing) return
    const silent =
      'The window or its host does not answer, so your last changes may not have reached the file.'
    this.#closing = { timer: setTimeout(() => this.handedOver([silent]), patienceMs) }
    this.tell('closing')
  }
}
