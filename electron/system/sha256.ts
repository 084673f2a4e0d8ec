import { hash } from 'node:crypto'

/** Equal to `hashText` for a string, and many times faster. */
export const sha256 = (data: string | Uint8Array) => hash('sha256', data)
