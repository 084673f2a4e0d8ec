import { useState } from 'react'
import type { Preferences } from '#shared/protocol/plans'
import { Choice } from '../ui/Choice'
import { Dialog } from '../ui/Dialog'
import { TextField } from '../ui/TextField'
import { ask } from '../workspace/host/ask'
import { closeDialog, useApp } from '../workspace/store'
import { Agents } from './Agents'
import './settings.css'

const pages = [
  { value: 'general', label: 'General' },
  { value: 'agents', label: 'Agents' },
] as const

const themes: { value: Preferences['theme']; label: string }[] = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
]

function General({ saved }: { saved: Preferences }) {
  const usualName = useApp((state) => (state.preferences?.name.trim() ? undefined : state.you?.name))
  // The host's echo of an earlier keystroke must not overwrite a later one.
  const [preferences, setPreferences] = useState(saved)
  async function change(part: Partial<Preferences>) {
    const next = { ...preferences, ...part }
    setPreferences(next)
    if (!(await ask('preferences.set', { preferences: next }))) setPreferences(saved)
  }
  return (
    <div className="settings">
      <div className="setting">
        <div>
          <b>Your name</b>
          <p>On your comments and verdicts. Left empty, it is the name that git has.</p>
        </div>
        <TextField
          label="Your name"
          maxLength={60}
          placeholder={usualName}
          value={preferences.name}
          onChange={(name) => void change({ name })}
          onSubmit={closeDialog}
        />
      </div>
      <div className="setting">
        <b>Theme</b>
        <Choice
          label="Theme"
          value={preferences.theme}
          options={themes}
          onChange={(theme) => void change({ theme })}
        />
      </div>
      <label className="setting">
        <div>
          <b>Send plans with blockers straight back</b>
          <p>The agent gets the findings and tries again, up to three times, before you are asked.</p>
        </div>
        <input
          type="checkbox"
          role="switch"
          checked={preferences.bounceBlockers}
          onChange={({ target }) => void change({ bounceBlockers: target.checked })}
        />
      </label>
    </div>
  )
}

export function Settings({ start }: { start: (typeof pages)[number]['value'] }) {
  const [page, setPage] = useState(start)
  const preferences = useApp((state) => state.preferences)
  return (
    <Dialog title="Settings" wide onClose={closeDialog}>
      <Choice label="Page" value={page} options={[...pages]} onChange={setPage} />
      {page === 'agents' ? <Agents /> : preferences && <General saved={preferences} />}
    </Dialog>
  )
}
