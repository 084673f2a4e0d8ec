import { useState } from 'react'
import { parseInvite } from '#shared/protocol/invite-link'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { TextField } from '../ui/TextField'
import { complain } from '../ui/toasts'
import { native } from '../workspace/host/route'
import { closeDialog } from '../workspace/store'

/** Takes someone else's link, to open in this app. */
export function JoinDialog() {
  const [link, setLink] = useState('')
  function join() {
    if (!parseInvite(link))
      return complain('That is not a whole invite link. It ends in “#join=” and a long key.')
    native?.join(link).catch(complain)
    closeDialog()
  }
  const footer = (
    <Button look="primary" onClick={join}>
      Join
    </Button>
  )
  return (
    <Dialog title="Join someone’s review" onClose={closeDialog} footer={footer}>
      <TextField
        label="Invite link"
        placeholder="Paste the link"
        value={link}
        onChange={setLink}
        onSubmit={join}
      />
    </Dialog>
  )
}
