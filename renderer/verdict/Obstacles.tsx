import { counted } from '#shared/checks/wording'
import type { Obstacle, VerdictPreview } from '#shared/protocol/review'
import { quoted } from '#shared/review/describe'
import type { Thread } from '#shared/review/model'
import { atOtherLevel } from '#shared/review/requests/requests'
import { canApply, isAtOtherLevel, isMine, isUnsent, setThreadState } from '../threads/threads'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { ask } from '../workspace/host/ask'
import { focusTab } from '../workspace/layout'
import { showPlan } from '../workspace/navigation'
import { shown, usePlan } from '../workspace/plan/shown'
import { ActionButton } from '../workspace/registry/ActionButton'
import { closeDialog } from '../workspace/store'

interface ObstaclesProps {
  preview: VerdictPreview
  /** Which plan it is, when there are several. */
  label?: string
  onApply(thread: Thread): Promise<void>
}

function Words({ obstacle }: { obstacle: Obstacle }) {
  return usePlan((plan) => {
    const thread = plan.threads.find(({ id }) => id === obstacle.thread)
    return thread?.target.kind === 'step' && isAtOtherLevel(thread, plan)
      ? `The request on ${quoted(thread.target.step.title)} cannot be applied, as ${atOtherLevel}. Switch back with the menu above the steps, or dismiss it.`
      : obstacle.message
  })
}

function Ways({ obstacle, onApply }: { obstacle: Obstacle } & Pick<ObstaclesProps, 'onApply'>) {
  const thread = usePlan(({ threads }) => threads.find(({ id }) => id === obstacle.thread))
  const rival = usePlan(({ threads }) => threads.find(({ id }) => id === obstacle.rival))
  const setting = (label: string, state: Parameters<typeof setThreadState>[1], which = thread) =>
    which && (
      <Button look="link" onClick={() => void setThreadState(which, state)}>
        {label}
      </Button>
    )
  switch (obstacle.kind) {
    case 'judge':
      return (
        <>
          {setting('Accept', 'resolved')}
          {setting('Ask again', 'open')}
        </>
      )
    case 'clash':
      return (
        <>
          {setting('Dismiss the first', 'dismissed')}
          {rival && setting('Dismiss the second', 'dismissed', rival)}
        </>
      )
    case 'request':
      return (
        thread && (
          <>
            {canApply(thread) && (
              <Button look="link" onClick={() => void onApply(thread)}>
                Apply
              </Button>
            )}
            {setting('Dismiss', 'dismissed')}
          </>
        )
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
      return (
        <ActionButton action="publish" look="link">
          Publish…
        </ActionButton>
      )
    case 'blocker':
      return null
  }
}

/** Opens the Checks tab. If the blockers appear only with the approver's requests applied, it applies those first. */
async function fixBlockers(afterRequests: boolean) {
  const { id, threads, review } = shown()
  const own = threads.filter((thread) => isMine(thread) && canApply(thread) && isUnsent(thread, review))
  if (afterRequests && !(await ask('thread.apply', { plan: id, threads: own.map((thread) => thread.id) })))
    return
  closeDialog()
  requestAnimationFrame(() => focusTab('checks'))
}

/** What stands in the way of a verdict on one plan, each with the buttons that deal with it. */
export function Obstacles({ preview: { plan, text, obstacles }, label, onApply }: ObstaclesProps) {
  const isOpen = usePlan(({ id }) => id === plan)
  const afterRequests = usePlan((state) => isOpen && state.plan.text !== text)
  const blockers = obstacles.filter(({ kind }) => kind === 'blocker')
  const others = obstacles.filter(({ kind }) => kind !== 'blocker')
  const open = (
    <Button look="link" onClick={() => void showPlan(plan)}>
      Open
    </Button>
  )
  const fix = (
    <Button look="link" onClick={() => void fixBlockers(afterRequests)}>
      {afterRequests ? 'Apply them, then fix' : 'Fix or waive'}
    </Button>
  )
  return (
    <>
      {others.map((obstacle, index) => (
        <Banner
          key={index}
          tone="warning"
          ways={isOpen ? <Ways obstacle={obstacle} onApply={onApply} /> : open}
        >
          {label && <b>{label} </b>}
          <Words obstacle={obstacle} />
        </Banner>
      ))}
      {blockers.length > 0 && (
        <Banner tone="blocker" ways={isOpen ? fix : open}>
          <b>
            {label ?? 'The plan'} has {counted(blockers.length, 'blocker')}
            {afterRequests && ' once your requests are applied'}.
          </b>
          <ul tabIndex={blockers.length > 4 ? 0 : undefined}>
            {blockers.map(({ message }, index) => (
              <li key={index}>{message}</li>
            ))}
          </ul>
        </Banner>
      )}
    </>
  )
}
