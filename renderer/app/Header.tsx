import { useEffect } from 'react'
import { FileCode, PanelLeft, SquareArrowOutUpRight } from 'lucide-react'
import { counted } from '#shared/checks/wording'
import { nameOf, StateBadge, WaitBadge } from '../plans/labels'
import { usePlan } from '../plans/store'
import { People } from '../share/People'
import { Badge } from '../ui/Badge'
import { ActionButton } from './ActionButton'
import { useLayout } from './layout'
import { useApp, waitFor } from './store'

export function Header() {
  const entry = usePlan((plan) => plan.entry)
  const title = usePlan((plan) => nameOf({ ...plan.entry, title: plan.plan.title }))
  const wait = useApp((state) => waitFor(entry.id, state))
  const othersWaiting = useApp(
    ({ queue }) => queue.filter(({ plan, state }) => state === 'waiting' && plan !== entry.id).length,
  )
  const plain = useLayout((layout) => layout.plain)
  useEffect(() => {
    document.title = `${title} – Planroom`
    return () => void (document.title = 'Planroom')
  }, [title])
  return (
    <header className="header">
      <span className="drawer-handle">
        <ActionButton action="plans.find" look="quiet" icon={PanelLeft} aria-label="Show the plans" />
        {othersWaiting > 0 && (
          <Badge tone="accent" title={`${counted(othersWaiting, 'other plan')} waiting`}>
            {othersWaiting}
          </Badge>
        )}
      </span>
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
