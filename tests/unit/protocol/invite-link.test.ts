import { expect, test } from 'vitest'
import { appLink, formatInvite, parseInvite } from '#shared/protocol/invite-link'

const invite = {
  origin: 'https://relay.example.com',
  mailbox: 'm'.repeat(22),
  hostKey: 'k'.repeat(43),
  secret: 's'.repeat(22),
}

test('a link and its form for the app say the same, as pasted', () => {
  for (const link of [formatInvite(invite), appLink(invite), ` ${formatInvite(invite)}\n`])
    expect(parseInvite(link)).toEqual(invite)
})

test('anything else is no invite', () => {
  const { hash } = new URL(formatInvite(invite))
  for (const link of [
    'docs/plan.md',
    'C:\\plans',
    formatInvite(invite).slice(0, -1),
    `file:///${hash}`,
    `https://a;b/${hash}`,
    `https://*/${hash}`,
  ])
    expect(parseInvite(link)).toBeUndefined()
})
