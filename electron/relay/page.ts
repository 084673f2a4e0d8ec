import { join } from 'node:path'

/** The built renderer. Every bundle of the Node side lies in `out/main`. */
export const pageFolder = join(__dirname, '../renderer')

/** The page runs only its own scripts, loads nothing from elsewhere, and talks only to `sockets`. */
export const pageHeaders = (sockets: string) => ({
  'Content-Security-Policy': [
    "default-src 'none'",
    // libsodium, which encrypts a guest's traffic, is WebAssembly.
    "script-src 'self' 'wasm-unsafe-eval'",
    // CodeMirror and Mermaid write style elements.
    "style-src 'self' 'unsafe-inline'",
    "font-src 'self' data:",
    "img-src 'self' data: blob:",
    `connect-src ${sockets}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'no-referrer',
})
