import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { app, dialog, type BrowserWindow } from 'electron'
import type { ExportedFile } from '#shared/protocol/review'
import { writeExport } from '../host/write-export'
import { printPdf } from './print-pdf'

/** Asks where an export goes, and writes it. Returns the main file's path, or nothing if the user cancelled. */
export async function saveExport(window: BrowserWindow, files: ExportedFile[], pdf: boolean) {
  const name = files[0]?.name ?? 'plan'
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    title: 'Export',
    defaultPath: join(app.getPath('documents'), pdf ? name.replace(/\.html$/, '.pdf') : name),
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  })
  if (canceled) return undefined
  // The dialog has asked about a file that is there.
  await writeExport(files, filePath, {
    overwrite: existsSync(filePath),
    printPdf: pdf ? printPdf : undefined,
  })
  return filePath
}
