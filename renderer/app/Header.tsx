import { useEffect } from 'react'
import { FileCode, SquareArrowOutUpRight } from 'lucide-react'
import { nameOf, StateBadge, WaitBadge } from '../plans/labels'
import { usePlan } from '../plans/store'
import { People } from '../share/People'
import { ActionButton } from './ActionButton'
import { useLayout } from './layout'
import { useApp, waitFor } from './store'

export function Header() {
  const entry = usePlan((plan) => plan.entry)
  const title = usePlan((plan) => nameOf({ ...plan.entry, title: plan.plan.title }))
  const wait = useApp((state) => waitFor(entry.id, state))
  const plain = useLayout((layout) => layout.plain)
  useEffect(() => {
    document.title = `${title} – Planroom`
    return () => void (document.title = 'Planroom')
  }, [title])
  return (
    <header className="header">
      <h1 className="one-line" title={entry.path}>
        {title}
      </h1>
      {(wait?.state !== 'waiting' || entry.state === 'changed') && <StateBadge entry={entry} long />}
      {wait && <WaitBadge wait={wait} />}
      <span className="spacer" />
      <People />
      <ActionButton action="editor.plain" look="quiet" icon={FileCode} aria-pressed={plain} />
      <ActionButton action="plan.external" look="quiet" icon={SquareArrowOutUpRight} />
      <ActionButton action="invite">Invite</ActionButton>
      <ActionButton action="stance" look="primary">
        Approve or object
      </ActionButton>
      <ActionButton action="export">Export</ActionButton>
      <ActionButton action="review.finish" look="primary">
        Finish review
      </ActionButton>
    </header>
  )
}
