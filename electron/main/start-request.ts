import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { backgroundFlag } from '../client/launch-app'

export interface StartRequest {
  /** An absolute path, or a link. */
  target?: string
  /** An agent's hook asked for the window, not the user. */
  background?: boolean
}

export const isLink = (target: string) => /^(?:planroom:|https?:\/\/)/i.test(target)

/** What a command line asks for. Unpackaged, Electron's first argument is the app's own folder. */
export function startRequest(argv: string[], packaged: boolean): StartRequest {
  const [given] = argv.filter((argument) => !argument.startsWith('-')).slice(packaged ? 1 : 2)
  // A Linux desktop names a file by its URL.
  const path = given?.startsWith('file:///') ? fileURLToPath(given) : given
  return { target: path && (isLink(path) ? path : resolve(path)), background: argv.includes(backgroundFlag) }
}
