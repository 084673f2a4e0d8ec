import type { Obstacle, VerdictPreview } from '#shared/protocol/review'
import { ActionButton } from '../app/ActionButton'
import { focusTab } from '../app/layout'
import { showPlan } from '../app/navigation'
import { closeDialog } from '../app/store'
import { shownStore, usePlan } from '../plans/store'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { applyThread, canApply, setThreadState } from './threads'

interface ObstaclesProps {
  preview: VerdictPreview
  /** Which plan it is, when there are several. */
  label?: string
  /** The reviewer takes the present text as the one that they have seen. */
  onAccept(): void
}

const shownAtMost = 6

function showChecks() {
  closeDialog()
  requestAnimationFrame(() => focusTab('checks'))
}

function Ways({ obstacle, onAccept }: { obstacle: Obstacle; onAccept(): void }) {
  const thread = usePlan(({ threads }) => threads.find(({ id }) => id === obstacle.thread))
  async function apply() {
    // The reviewer asked for the text's next change, so it is no surprise to them.
    const stop = shownStore().subscribe((now, before) => now.plan !== before.plan && (stop(), onAccept()))
    if (!thread || !(await applyThread(thread))) stop()
    else setTimeout(stop, 1000)
  }
  switch (obstacle.kind) {
    case 'request':
      return (
        thread && (
          <>
            {canApply(thread) && (
              <Button look="link" onClick={() => void apply()}>
                Apply
              </Button>
            )}
            <Button look="link" onClick={() => void setThreadState(thread, 'dismissed')}>
              Dismiss
            </Button>
          </>
        )
      )
    case 'blocker':
      return (
        <Button look="link" onClick={showChecks}>
          Fix or waive
        </Button>
      )
    case 'changed':
      return (
        <Button look="link" onClick={closeDialog}>
          Read the new text
        </Button>
      )
    case 'conflict':
      return (
        <Button look="link" onClick={closeDialog}>
          Choose
        </Button>
      )
    case 'unsaved':
      return (
        <ActionButton action="plan.save" look="link">
          Save now
        </ActionButton>
      )
    case 'approvals':
      return null
  }
}

/** What stands in the way of a verdict on one plan, each with its way on. */
export function Obstacles({ preview: { plan, obstacles }, label, onAccept }: ObstaclesProps) {
  const isOpen = usePlan(({ id }) => id === plan)
  const ordered = obstacles.toSorted((a, b) => Number(a.kind === 'blocker') - Number(b.kind === 'blocker'))
  return (
    <>
      {ordered.slice(0, shownAtMost).map((obstacle, index) => (
        <Banner
          key={index}
          tone={obstacle.kind === 'blocker' ? 'blocker' : 'warning'}
          ways={
            isOpen ? (
              <Ways obstacle={obstacle} onAccept={onAccept} />
            ) : (
              <Button look="link" onClick={() => void showPlan(plan)}>
                Open
              </Button>
            )
          }
        >
          {label && <b>{label} </b>}
          {obstacle.message}
        </Banner>
      ))}
      {obstacles.length > shownAtMost && <p className="muted">and {obstacles.length - shownAtMost} more</p>}
    </>
  )
}
