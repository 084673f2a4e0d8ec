import type { MouseEvent } from 'react'
import { counted } from '#shared/checks/wording'
import { lastPlace } from '#shared/review/anchors/anchors'
import type { SetAsidePassage } from '#shared/review/model'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { reveal, shown, usePlan } from '../workspace/plan/shown'
import { ActionButton } from '../workspace/registry/ActionButton'
import { useMay } from '../workspace/store'
import { settle } from './set-aside'
import './set-aside.css'

/** A choice leaves the keyboard in the text, so that typing goes on. */
const keepFocus = (event: MouseEvent) => {
  if (event.target instanceof Element && event.target.closest('button')) event.preventDefault()
}

const trimLines = (text: string) => text.replace(/^\n+|\n+$/g, '')

/** The last few whole words of the line. */
const leadOf = (before: string) => /(?:\S+ +){0,3}\S*$/.exec(before)?.[0]

/** The passage as putting it back would change it, after the words that lead to it. */
function Passage({ passage, choices }: { passage: SetAsidePassage; choices: boolean }) {
  const { ours, anchor } = passage
  const ownLine = (ours + anchor.quote).startsWith('\n') || (ours + anchor.quote).endsWith('\n')
  return (
    <li>
      <p className="written">
        {!ownLine && leadOf(anchor.before)}
        {anchor.quote.trim() && <del title="In the file now">{trimLines(anchor.quote)}</del>}
        {ours.trim() && <ins title="Set aside">{trimLines(ours)}</ins>}
      </p>
      <Button look="link" onClick={() => reveal(lastPlace(shown().rooms.text.doc, anchor))}>
        Show
      </Button>
      {choices && (
        <>
          <Button look="link" onClick={() => void settle('put-back', [passage])}>
            Put back
          </Button>
          <Button look="link" onClick={() => void settle('let-go', [passage])}>
            Let go
          </Button>
        </>
      )}
    </li>
  )
}

/** What the latest write removed of people's edits. Earlier writes' notices come after it is settled. */
export function SetAsideNotice() {
  const notices = usePlan(({ status }) => status.setAside)
  const edits = useMay('edit')
  const passages = notices.at(-1)?.passages
  if (!passages) return null
  const several = passages.length > 1
  const ways = (
    <>
      <ActionButton action="aside.back" look="link">
        Put {several && 'all '}back
      </ActionButton>
      <ActionButton action="aside.go" look="link">
        Let {several && 'all '}go
      </ActionButton>
      <ul tabIndex={0} aria-label="Set aside">
        {passages.map((passage) => (
          <Passage key={passage.id} passage={passage} choices={edits && several} />
        ))}
      </ul>
    </>
  )
  return (
    <div className="set-aside" role="presentation" onMouseDown={keepFocus}>
      <Banner tone="blocker" ways={ways}>
        <b>Another program removed {several ? `${passages.length} edits` : 'an edit'} made here.</b> Approval
        waits for a choice.
        {notices.length > 1 && ` ${counted(notices.length - 1, 'earlier write')} did so too.`}
      </Banner>
    </div>
  )
}
