import type { HostAddress } from './messages'

/** The owner's link to a project or plan. The token is in the fragment, which a browser never sends. */
export const ownerLink = ({ port, token }: HostAddress, path: string) =>
  `http://127.0.0.1:${port}/#${new URLSearchParams({ token, path })}`
