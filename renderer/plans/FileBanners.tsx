import { useState } from 'react'
import type { Wait } from '#shared/protocol/agents'
import type { FileStatus } from '#shared/protocol/plans'
import { resolveAnchor } from '#shared/review/anchors'
import { diffText } from '#shared/review/diff'
import type { Conflict } from '#shared/review/model'
import { ActionButton } from '../app/ActionButton'
import { ask } from '../app/ask'
import { useApp, useMay, waitFor } from '../app/store'
import { compare } from '../review/comparing'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { copy } from '../ui/clipboard'
import { reveal, setShown, shown, usePlan } from './store'

const troubles = {
  deleted: { title: 'The file was deleted.', way: 'Restore the file' },
  'read-only': { title: 'The file is read-only.', way: 'Try again' },
  unreadable: { title: 'The file cannot be read.', way: 'Try again' },
  failed: { title: 'The plan is not saved.', way: 'Try again' },
}

function Trouble({ status: { state, message } }: { status: FileStatus }) {
  if (state === 'saved' || state === 'saving') return null
  const { title, way } = troubles[state]
  const ways = (
    <>
      <ActionButton action="plan.save" look="link">
        {way}
      </ActionButton>
      <ActionButton action="plan.copy" look="link">
        Copy the text
      </ActionButton>
    </>
  )
  return (
    <Banner tone={state === 'read-only' ? 'warning' : 'blocker'} ways={ways}>
      <b>{title}</b> {message ?? 'Its text is kept here.'}
    </Banner>
  )
}

function ConflictBanner({ conflict, count }: { conflict: Conflict; count: number }) {
  const edits = useMay('edit')
  const side = (keep: 'ours' | 'theirs', label: string, choice: string) => (
    <div>
      <span className="eyebrow">{label}</span>
      <pre className="written" tabIndex={0}>
        {conflict[keep] || '(nothing)'}
      </pre>
      {edits && (
        <Button
          onClick={() => void ask('conflict.resolve', { plan: shown().id, conflict: conflict.id, keep })}
        >
          {choice}
        </Button>
      )}
    </div>
  )
  return (
    <Banner tone="blocker">
      <b>Conflict{count > 1 && ` 1 of ${count}`}.</b> Another program changed the same words. Approval waits
      for a choice.
      <Button look="link" onClick={() => reveal(resolveAnchor(shown().rooms.text.doc, conflict.anchor))}>
        Show
      </Button>
      <div className="conflict">
        {side('ours', 'Typed here', 'Use what was typed')}
        {side('theirs', 'Written to the file', 'Keep the file’s')}
      </div>
    </Banner>
  )
}

const outsideWrites = {
  write: { text: 'Another program changed this plan.' },
  stale: {
    text: 'Another program wrote this plan from an older copy. The newer edits were kept.',
    way: 'Use its text as written',
    version: 'written',
  },
  revert: {
    text: 'Another program put an older text back.',
    way: 'Bring the newer text back',
    version: 'before',
  },
} as const

function OutsideWrite({ outside }: { outside: NonNullable<FileStatus['outside']> }) {
  const [dismissed, setDismissed] = useState(false)
  const edits = useMay('edit')
  const saidElsewhere = usePlan(({ sinceRound, status }) => !!sinceRound || status.conflicts.length > 0)
  const write = outsideWrites[outside.kind]
  if (dismissed || (saidElsewhere && outside.kind === 'write')) return null
  const restore = async (version: number) =>
    setDismissed(await ask('history.restore', { plan: shown().id, version }))
  const ways = (
    <>
      <Button look="link" onClick={() => compare({ from: outside.before })}>
        Show the change
      </Button>
      {edits && 'way' in write && (
        <Button look="link" onClick={() => void restore(outside[write.version])}>
          {write.way}
        </Button>
      )}
    </>
  )
  return (
    <Banner
      tone={outside.kind === 'write' ? 'accent' : 'warning'}
      ways={ways}
      onDismiss={() => setDismissed(true)}
    >
      {write.text}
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
  const { conflicts, outside } = status
  return (
    <>
      <Trouble status={status} />
      {rescued !== undefined && <Rescued text={rescued} />}
      {conflicts[0] && <ConflictBanner conflict={conflicts[0]} count={conflicts.length} />}
      {outside && <OutsideWrite key={outside.at} outside={outside} />}
      {wait && <AgentAway wait={wait} />}
    </>
  )
}
