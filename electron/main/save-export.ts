import { join } from 'node:path'
import { app, dialog, type BrowserWindow } from 'electron'
import type { ExportedFile } from '#shared/protocol/review'
import { writeExport } from '../client/write-export'
import { printPdf } from './print-pdf'

/** Asks where an export goes, and writes it. Returns the chosen path, or nothing if the user cancelled. */
export async function saveExport(window: BrowserWindow, files: ExportedFile[], pdf: boolean) {
  const [name = 'plan', ...others] = files.filter(({ role }) => role === 'plan').map((file) => file.name)
  const fileName = pdf ? name.replace(/\.html$/, '.pdf') : name
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    title: others.length > 0 ? 'Export to a new folder' : 'Export',
    defaultPath: join(app.getPath('documents'), others.length > 0 ? 'plans' : fileName),
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  })
  if (canceled) return undefined

  async function mayReplace(paths: string[]) {
    // The save dialog has asked about the chosen file, but not about those that go beside it.
    const unasked = paths.filter((path) => path !== filePath)
    if (unasked.length === 0) return true
    const { response } = await dialog.showMessageBox(window, {
      type: 'warning',
      message: 'Replace these files?',
      detail: unasked.join('\n'),
      buttons: ['Cancel', 'Replace'],
      cancelId: 0,
    })
    return response === 1
  }
  const written = await writeExport(files, filePath, { mayReplace, printPdf: pdf ? printPdf : undefined })
  return written.length > 0 ? filePath : undefined
}
