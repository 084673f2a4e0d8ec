import { useEffect, useState } from 'react'
import { Button } from '../ui/Button'
import { copy } from '../ui/clipboard'
import { Dialog } from '../ui/Dialog'
import { complain } from '../ui/toasts'
import { closeDialog } from '../workspace/store'
import { unsentWork, workAsText, type UnsentWork } from './unsent-work'
import './share.css'

export function UnsentWorkList() {
  const [work, setWork] = useState<UnsentWork[]>()
  useEffect(() => void unsentWork().then(setWork, complain), [])
  if (!work) return null
  if (work.length === 0) return <p className="muted">You have no unsent work in this browser.</p>
  return (
    <section className="unsent-work" aria-label="Unsent work">
      <p>
        The host has not confirmed the work below, or it is still a draft. Copy it to pass it on in another
        way.
      </p>
      <Button look="primary" onClick={() => copy(workAsText(work))}>
        Copy all
      </Button>
      {work.map(({ id, name, items, text }) => (
        <article key={id}>
          <h2>{name}</h2>
          <ul>
            {items.map((item, index) => (
              <li key={index}>
                <span className="muted">{item.label}</span>
                {item.text && <p>{item.text}</p>}
              </li>
            ))}
          </ul>
          {text !== undefined && <Button onClick={() => copy(text)}>Copy the plan with your typing</Button>}
        </article>
      ))}
    </section>
  )
}

export const UnsentWorkDialog = () => (
  <Dialog title="Unsent work" onClose={closeDialog}>
    <UnsentWorkList />
  </Dialog>
)
