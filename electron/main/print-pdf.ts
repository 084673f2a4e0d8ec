import { BrowserWindow, session } from 'electron'
import { nanoid } from 'nanoid'

/** Prints a self-contained page. It runs no script, and every request gets the page itself, so none leaves the machine. */
export async function printPdf(html: string): Promise<Uint8Array> {
  const sealed = session.fromPartition(`print-${nanoid()}`)
  for (const scheme of ['http', 'https'])
    sealed.protocol.handle(
      scheme,
      () => new Response(html, { headers: { 'Content-Type': 'text/html; charset=utf-8' } }),
    )
  const window = new BrowserWindow({
    show: false,
    webPreferences: { session: sealed, sandbox: true, javascript: false, spellcheck: false },
  })
  try {
    await window.loadURL('https://export.invalid/')
    return await window.webContents.printToPDF({ printBackground: true, pageSize: 'A4' })
  } finally {
    window.destroy()
  }
}
