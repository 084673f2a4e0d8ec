import type { HostAddress } from './messages'
import type { ExportedFile } from './review'

/** What the preload gives the desktop window, as `window.planroom`. A browser has none of it. */
export interface Native {
  /** Starts a host if there is none. */
  host(): Promise<HostAddress>
  /** The chosen path, or nothing when the dialog was cancelled. */
  choosePath(kind: 'folder' | 'file'): Promise<string | undefined>
  /** Asks where to put an export, and writes it there. With `pdf`, the HTML is printed first. */
  saveExport(files: ExportedFile[], pdf: boolean): Promise<string | undefined>
  openInEditor(path: string): Promise<void>
  /** Opens someone else's invite in a window of its own, once the user has confirmed it. */
  join(link: string): Promise<void>
  /** A second start, a link or a notification asks the window to show a path. */
  onOpen(listener: (path: string) => void): void
}
