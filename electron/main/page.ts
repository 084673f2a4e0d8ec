import { readFileSync } from 'node:fs'
import { extname, join } from 'node:path'
import { protocol, type Session } from 'electron'
import { lookup } from 'mrmime'
import { pageFolder, pageHeaders } from '../relay/page'

/** Must run before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, codeCache: true } },
  ])
}

/** Serves the bundled renderer at `appOrigin`, which stays the same whatever port the host has. */
export function servePage(session: Session, sockets: string): void {
  session.protocol.handle('app', ({ url }) => {
    // The URL parser has resolved every `..`, and the path is not decoded, so it stays in the folder.
    const file = join(pageFolder, new URL(url).pathname)
    const headers = { ...pageHeaders(sockets), 'Content-Type': lookup(extname(file)) ?? 'text/plain' }
    return new Response(readFileSync(file), { headers })
  })
  const allowed = ['notifications', 'clipboard-sanitized-write']
  session.setPermissionRequestHandler((_contents, permission, answer) => answer(allowed.includes(permission)))
  // It would download dictionaries.
  session.setSpellCheckerEnabled(false)
}
