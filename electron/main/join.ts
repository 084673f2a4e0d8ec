import { hash } from 'node:crypto'
import { dialog, session } from 'electron'
import { formatInvite, socketOrigin, type InviteLink } from '#shared/protocol/invite-link'
import { servePage } from './page'
import { createWindow } from './window'

/**
 * Opens someone else's review, once the user agrees. The page is our own, so the relay cannot alter it.
 * It has no preload, no owner's token and a storage of its own, and can reach only that relay.
 */
export async function joinReview(invite: InviteLink): Promise<void> {
  const { response } = await dialog.showMessageBox({
    type: 'question',
    message: `Join a review at ${new URL(invite.origin).host}?`,
    detail:
      'It opens in a window of its own, which cannot reach your files or projects. The others see the name that you give.',
    buttons: ['Join', 'Cancel'],
    defaultId: 0,
    cancelId: 1,
  })
  if (response !== 0) return
  const guest = session.fromPartition(`persist:guest-${hash('sha256', invite.origin).slice(0, 16)}`)
  if (!guest.protocol.isProtocolHandled('app')) servePage(guest, socketOrigin(invite.origin))
  createWindow({ invite: formatInvite(invite) }, { webPreferences: { session: guest } })
}
