import { useEffect } from 'react'
import { useShallow } from 'zustand/shallow'
import { Avatar } from '../ui/Avatar'
import { shownStore } from '../workspace/plan/shown'
import { usePresence, watchPresence } from './presence'
import './share.css'

const shownAtMost = 5

/** Following ends when this person does anything of their own. */
function stopFollowingOnInput() {
  const controller = new AbortController()
  const stop = ({ target }: Event) => {
    if (!(target instanceof Element && target.closest('.people')))
      usePresence.setState({ following: undefined })
  }
  for (const type of ['pointerdown', 'keydown', 'wheel'])
    addEventListener(type, stop, { capture: true, passive: true, signal: controller.signal })
  return () => controller.abort()
}

/** Who else is here. A click follows that person. */
export function People() {
  const { others, following } = usePresence()
  useEffect(() => watchPresence(shownStore()), [])
  useEffect(() => (following ? stopFollowingOnInput() : undefined), [following])
  if (others.length === 0) return null
  const more = others.slice(shownAtMost).map(({ person }) => person.name)
  return (
    <div className="people" role="group" aria-label="People here">
      {others.slice(0, shownAtMost).map(({ person, step }) => (
        <button
          key={person.id}
          type="button"
          aria-label={`Follow ${person.name}`}
          title={`${person.name}${step ? `, on step ${step}` : ''}. Click to follow.`}
          aria-pressed={following === person.id}
          onClick={() => usePresence.setState({ following: following === person.id ? undefined : person.id })}
        >
          <Avatar person={person} />
        </button>
      ))}
      {more.length > 0 && (
        <span className="muted" title={more.join(', ')}>
          +{more.length}
        </span>
      )}
    </div>
  )
}

export function PeopleOnStep({ step }: { step: number }) {
  const here = usePresence(
    useShallow(({ others }) => others.filter((other) => other.step === step).map(({ person }) => person)),
  )
  const label = `Here: ${here.map(({ name }) => name).join(', ')}`
  return (
    here.length > 0 && (
      <span className="people small" role="img" aria-label={label} title={label}>
        {here.slice(0, 3).map((person) => (
          <Avatar key={person.id} person={person} />
        ))}
      </span>
    )
  )
}
