import { useEffect, useState, type ReactNode } from 'react'
import { appLink, type InviteLink } from '#shared/protocol/invite-link'
import { closeCodes } from '#shared/protocol/messages'
import { loadDiagramsAhead } from '../editor/folds/diagram'
import { Button } from '../ui/Button'
import { loadAhead } from '../ui/on-demand'
import { TextField } from '../ui/TextField'
import { ToastArea } from '../ui/ToastArea'
import { complain } from '../ui/toasts'
import { joinAs, useGuest } from '../workspace/host/invite'
import { useApp } from '../workspace/store'
import { resume } from './resume'
import { UnsentWorkList } from './UnsentWork'
import './share.css'

function JoinForm({ invite }: { invite: InviteLink }) {
  const [name, setName] = useState('')
  const join = () => name.trim() && joinAs(name.trim())
  return (
    <main className="join">
      <h1>Join the review</h1>
      <p className="muted">You were invited to review a plan in Planroom. There is no account to make.</p>
      <label className="labelled">
        <span>Your name</span>
        <TextField
          label="Your name"
          autoFocus
          maxLength={40}
          value={name}
          onChange={setName}
          onSubmit={join}
        />
      </label>
      <Button look="primary" disabled={!name.trim()} onClick={join}>
        Join
      </Button>
      {location.protocol !== 'app:' && <a href={appLink(invite)}>Open in the Planroom app</a>}
    </main>
  )
}

/** Takes the window's place, since nothing that is written from now on could be sent. */
const Ended = ({ reason, code }: { reason: string; code?: number }) => (
  <div className="ended">
    <main>
      <h1>Not connected to the review</h1>
      <p role="alert">{reason}</p>
      {code === closeCodes.version && (
        <p>Your work stays in this browser. Reload once both run the same release, and it is sent.</p>
      )}
      <UnsentWorkList />
    </main>
    <ToastArea />
  </div>
)

/** Asks a guest's name, once. Shows the window when all of its code is here, and for as long as the invite holds. */
export function Guest({ invite, children }: { invite: InviteLink; children: ReactNode }) {
  const { guest } = useGuest()
  const tried = useApp(({ link }) => link.kind === 'online' || link.kind === 'offline')
  const end = useApp(({ link }) => (link.kind === 'closed' ? link : undefined))
  const open = useApp((state) => state.open)
  const [loaded, setLoaded] = useState(false)
  useEffect(() => void loadAhead().then(() => setLoaded(true)), [])
  useEffect(() => {
    if (tried) resume().catch(complain)
  }, [tried])
  useEffect(() => {
    if (open) loadDiagramsAhead(open.getState().plan)
  }, [open])
  if (end) return <Ended reason={end.reason} code={end.code} />
  return guest ? loaded && children : <JoinForm invite={invite} />
}
