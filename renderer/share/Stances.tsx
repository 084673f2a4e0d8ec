import { useMemo, useState } from 'react'
import { hashText } from '#shared/review/hash'
import type { Stance } from '#shared/review/model'
import { ask } from '../app/ask'
import { closeDialog } from '../app/store'
import { shown, usePlan } from '../plans/store'
import { useDraft } from '../review/drafts'
import { isMine, sendDraft } from '../review/threads'
import { Avatar } from '../ui/Avatar'
import { Badge } from '../ui/Badge'
import { Button } from '../ui/Button'
import { Choice } from '../ui/Choice'
import { Dialog } from '../ui/Dialog'
import { TextField } from '../ui/TextField'

/** Each reviewer's stance, and whether it is about the text as it is now. */
export function StanceList() {
  const stances = usePlan(({ review }) => review.stances)
  const text = usePlan(({ plan }) => plan.text)
  const hash = useMemo(() => hashText(text), [text])
  return (
    <ul className="stances" aria-label="Stances">
      {stances.map(({ by, stance, note, textHash }) => (
        <li key={by.id} title={note}>
          <Avatar person={by} />
          <b>{by.name}</b>
          {textHash === hash ? (
            <Badge tone={stance === 'approve' ? 'good' : 'blocker'}>
              {stance === 'approve' ? 'Approves' : 'Objects'}
            </Badge>
          ) : (
            <Badge>{stance === 'approve' ? 'Approved' : 'Objected to'} an earlier text</Badge>
          )}
          <span className="one-line muted">{note}</span>
        </li>
      ))}
    </ul>
  )
}

const options: { value: Stance['stance']; label: string; hint: string }[] = [
  { value: 'approve', label: 'Approve', hint: 'This text can go ahead.' },
  { value: 'object', label: 'Object', hint: 'The owner sees this before deciding.' },
]

export function StanceDialog() {
  const mine = usePlan(({ review }) => review.stances.find(({ by }) => isMine({ author: by })))
  const [stance, setStance] = useState(mine?.stance ?? 'approve')
  const [draft, setDraft] = useDraft('stance')
  const [note, setNote] = useState(draft || (mine?.note ?? ''))
  // The text behind the dialog can change unseen.
  const [seen] = useState(() => hashText(shown().parse().text))
  function send(chosen?: Stance['stance']) {
    void sendDraft('stance', ask('stance.set', { plan: shown().id, stance: chosen, note, seen }))
    closeDialog()
  }
  const footer = (
    <>
      <span className="muted spacer">It holds until the text changes.</span>
      {mine && <Button onClick={() => send()}>Withdraw</Button>}
      <Button look="primary" onClick={() => send(stance)}>
        Send stance
      </Button>
    </>
  )
  return (
    <Dialog title="Your stance" onClose={closeDialog} footer={footer}>
      <Choice label="Stance" look="cards" value={stance} options={options} onChange={setStance} />
      <TextField
        label="Note"
        placeholder="Why? (optional)"
        multiline
        value={note}
        onChange={(text) => {
          setNote(text)
          setDraft(text)
        }}
      />
    </Dialog>
  )
}
