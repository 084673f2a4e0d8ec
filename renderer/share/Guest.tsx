import { useEffect, useState, type ReactNode } from 'react'
import { appLink, type InviteLink } from '#shared/protocol/invite-link'
import type { CommandInput } from '#shared/protocol/messages'
import { connection } from '../app/connection'
import { showProject } from '../app/navigation'
import { useApp } from '../app/store'
import { addThreads } from '../review/threads'
import { Button } from '../ui/Button'
import { TextField } from '../ui/TextField'
import { complain } from '../ui/toasts'
import { lastWelcome, unsentCommands } from './guest-connection'
import { joinAs, useGuest } from './invite'
import './share.css'

/** After a reload with the host away, shows what was here before, with the comments that are still to be sent. */
async function openWithoutHost() {
  const welcome = lastWelcome.get()
  if (!welcome || useApp.getState().you) return
  useApp.setState(welcome)
  await showProject(await connection.send('project.shared', {}))
  for (const { name, input } of unsentCommands()) {
    const { plan, drafts } = input as CommandInput<'thread.add'>
    if (name === 'thread.add' && plan === useApp.getState().selected) void addThreads(drafts)
  }
}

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

/** Asks a guest's name, once, before the window. */
export function Guest({ invite, children }: { invite: InviteLink; children: ReactNode }) {
  const offline = useApp(({ link }) => link.kind === 'offline')
  useEffect(() => {
    if (offline) openWithoutHost().catch(complain)
  }, [offline])
  return useGuest().guest ? children : <JoinForm invite={invite} />
}
