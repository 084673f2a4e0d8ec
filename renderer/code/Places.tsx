import type { KeyboardEvent, ReactNode } from 'react'
import type { Target } from '#shared/checks/reference'
import { followTo } from './state'
import { placeName } from './wording'

function moveFocus(event: KeyboardEvent<HTMLElement>) {
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key]
  if (!move) return
  event.preventDefault()
  const rows = [...event.currentTarget.children]
  const at = rows.findIndex((row) => row.contains(document.activeElement))
  rows[at + move]?.querySelector('button')?.focus()
}

/** A list of places in the code. The arrow keys move between its rows. */
export const Places = ({ label, children }: { label: string; children: ReactNode }) => (
  <ul className="code-places" aria-label={label} onKeyDown={moveFocus}>
    {children}
  </ul>
)

export const PlaceLink = ({ target, children }: { target: Target; children?: ReactNode }) => (
  <button
    type="button"
    className="file-link"
    aria-label={children ? placeName(target) : undefined}
    onClick={() => followTo(target)}
  >
    {children ?? placeName(target)}
  </button>
)

/** What a folder holds, or the places that an ambiguous reference may mean. */
export const Choices = ({ title, targets }: { title: string; targets: Target[] }) => (
  <div className="code-choices">
    <p className="muted">{title}</p>
    <Places label={title}>
      {targets.map((target) => (
        <li key={placeName(target)}>
          <PlaceLink target={target} />
        </li>
      ))}
    </Places>
  </div>
)
