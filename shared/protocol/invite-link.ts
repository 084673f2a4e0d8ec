/** What an invite's link says. All but `origin` is in the fragment, which a browser never sends. */
export interface InviteLink {
  /** The relay, which serves the guest's page. */
  origin: string
  /** The host's address at the relay, and the only part that the relay learns. */
  mailbox: string
  /** The host's public key, in base64url. Only the host can read what is encrypted to it. */
  hostKey: string
  /** Proves the invite, inside the encrypted connection. */
  secret: string
}

export const formatInvite = ({ origin, mailbox, hostKey, secret }: InviteLink) =>
  `${origin}/#join=${mailbox}.${hostKey}.${secret}`

/** Reads an invite's link, or the `planroom://join?link=…` that wraps one for the app. */
export function parseInvite(link: string): InviteLink | undefined {
  if (!URL.canParse(link)) return undefined
  const url = new URL(link)
  if (url.protocol === 'planroom:') return parseInvite(url.searchParams.get('link') ?? '')
  const [, mailbox, hostKey, secret] = /^#join=([\w-]{22})\.([\w-]{43})\.([\w-]{22})$/.exec(url.hash) ?? []
  // The origin goes into a content security policy, so it may hold nothing but a plain name and port.
  const plain = /^https?:\/\/([\w.-]+|\[[\da-f:]+\])(:\d+)?$/.test(url.origin)
  return plain && mailbox && hostKey && secret ? { origin: url.origin, mailbox, hostKey, secret } : undefined
}

export const appLink = (invite: InviteLink) =>
  `planroom://join?${new URLSearchParams({ link: formatInvite(invite) })}`

export const socketOrigin = (origin: string) => origin.replace(/^http/, 'ws')
