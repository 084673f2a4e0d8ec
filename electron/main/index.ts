import { readFileSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { app } from 'electron'
import { messageOf } from '#shared/protocol/refusal'
import { cacheCompiledCode } from '../system/code-cache'
import { dataPath } from '../system/data-folder'
import { runDesktop } from './desktop'

/** `planroom export --format pdf` starts the app for this alone, beside any that is running. */
async function printOnly(page: string) {
  app.setPath('userData', dirname(page))
  app.on('window-all-closed', () => {})
  const { printPdf } = await import('./print-pdf')
  await app.whenReady()
  writeFileSync(app.commandLine.getSwitchValue('pdf-out'), await printPdf(readFileSync(page, 'utf8')))
}

cacheCompiledCode()

if (app.commandLine.hasSwitch('print-pdf'))
  printOnly(app.commandLine.getSwitchValue('print-pdf')).then(
    () => app.exit(0),
    (error: unknown) => {
      console.error(messageOf(error))
      app.exit(1)
    },
  )
else {
  app.setPath('userData', dataPath('window'))
  runDesktop()
}
