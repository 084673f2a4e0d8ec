import { useState } from 'react'
import type { Wait } from '#shared/protocol/agents'
import type { FileStatus } from '#shared/protocol/plans'
import { diffText } from '#shared/review/text/diff'
import { ActionButton } from '../app/ActionButton'
import { ask } from '../app/ask'
import { useApp, waitFor } from '../app/store'
import { compare } from '../review/comparing'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { copy } from '../ui/clipboard'
import { SetAsideNotice } from './SetAsideNotice'
import { setShown, shown, usePlan } from './store'

const troubles = {
  deleted: { title: 'The file was deleted.', way: 'Restore the file' },
  'read-only': { title: 'The file is read-only.', way: 'Try again' },
  unreadable: { title: 'The file cannot be read.', way: 'Try again' },
  failed: { title: 'The plan is not saved.', way: 'Try again' },
}

function Trouble({ status: { state, message } }: { status: FileStatus }) {
  if (state === 'saved' || state === 'saving' || state === 'parked') return null
  const { title, way } = troubles[state]
  const ways = (
    <>
      <ActionButton action="plan.save" look="link">
        {way}
      </ActionButton>
      <ActionButton action="plan.copy" look="link">
        Copy the text
      </ActionButton>
      {state === 'deleted' && (
        <ActionButton action="plan.forget" look="link">
          Forget it
        </ActionButton>
      )}
    </>
  )
  return (
    <Banner tone={state === 'read-only' ? 'warning' : 'blocker'} ways={ways}>
      <b>{title}</b> {message ?? 'Its text is kept here.'}
    </Banner>
  )
}

function OutsideWrite({ before }: { before: number }) {
  const [dismissed, setDismissed] = useState(false)
  const saidElsewhere = usePlan(({ sinceRound, status }) => !!sinceRound || status.setAside.length > 0)
  if (dismissed || saidElsewhere) return null
  const ways = (
    <Button look="link" onClick={() => compare({ from: before })}>
      Show the change
    </Button>
  )
  return (
    <Banner tone="accent" ways={ways} onDismiss={() => setDismissed(true)}>
      Another program changed this plan.
    </Banner>
  )
}

function Rescued({ text }: { text: string }) {
  const dismiss = () => setShown({ rescued: undefined })
  function putBack() {
    shown().editor.current?.change(diffText(shown().parse().text, text))
    dismiss()
  }
  const ways = (
    <>
      <Button look="link" onClick={putBack}>
        Put my text back
      </Button>
      <Button look="link" onClick={() => copy(text)}>
        Copy my text
      </Button>
    </>
  )
  return (
    <Banner tone="warning" ways={ways} onDismiss={dismiss}>
      Planroom came back without this plan’s history, and the file differs from what was on your screen.
    </Banner>
  )
}

function AgentAway({ wait: { id, state, agentName, feedback } }: { wait: Wait }) {
  const voided = usePlan(({ entry }) => entry.state === 'changed')
  if (state !== 'gone' && state !== 'undelivered') return null
  const ways = feedback && !voided && (
    <Button look="link" onClick={() => copy(feedback)}>
      Copy the verdict
    </Button>
  )
  return (
    <Banner tone="warning" ways={ways} onDismiss={() => void ask('queue.dismiss', { wait: id })}>
      {state === 'gone'
        ? `${agentName} stopped waiting. You can still finish the review, and copy the verdict to it.`
        : voided
          ? `${agentName} never received the approval, which no longer holds.`
          : `${agentName} never received the verdict. Paste it there, or have the same plan submitted again.`}
    </Banner>
  )
}

/** What has happened to the plan's file or its agent, each with its ways on. */
export function FileBanners() {
  const id = usePlan((plan) => plan.id)
  const status = usePlan((plan) => plan.status)
  const rescued = usePlan((plan) => plan.rescued)
  const wait = useApp((state) => waitFor(id, state))
  const { outside } = status
  return (
    <>
      <Trouble status={status} />
      {rescued !== undefined && <Rescued text={rescued} />}
      <SetAsideNotice />
      {outside && <OutsideWrite key={outside.at} before={outside.before} />}
      {wait && <AgentAway wait={wait} />}
    </>
  )
}
