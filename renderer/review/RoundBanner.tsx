import { useEffect } from 'react'
import { counted } from '#shared/checks/wording'
import { ActionButton } from '../app/ActionButton'
import { showTab } from '../app/layout'
import { setShown, shown, usePlan } from '../plans/store'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { copy } from '../ui/clipboard'
import { takesText } from '../ui/keys'
import type { ChangeRow } from './compare-texts'
import { changeRows, compare, selectChange } from './comparing'

function summary(rows: ChangeRow[]) {
  const having = (flag: ChangeRow['flag']) => rows.filter((row) => row.flag === flag)
  const answered = new Set(having('asked').flatMap(({ threads }) => threads)).size
  const [untouched, detached, unasked, against] = [
    having('untouched').length,
    having('detached').length,
    having('unasked').length,
    having('against').length,
  ]
  const general = having('general').length
  const are = (count: number) => `${count} ${count === 1 ? 'is' : 'are'}`
  const changesWere = (count: number) => `${counted(count, 'change')} ${count === 1 ? 'was' : 'were'}`
  const fates = [
    answered && `${answered} led to changes`,
    untouched && `${are(untouched)} untouched`,
    detached && `${are(detached)} detached`,
  ].filter((text) => text !== 0)
  return [
    !rows.some(({ change }) => change) && 'The plan came back unchanged.',
    fates.length > 0 &&
      `Of ${counted(answered + untouched + detached, 'request')}, ${new Intl.ListFormat('en-GB').format(fates)}.`,
    general &&
      `${counted(general, 'comment')} on the whole plan ${general === 1 ? 'is' : 'are'} for you to judge.`,
    unasked && `${changesWere(unasked)} not asked for.`,
    against && `${changesWere(against)} to a step that was to be kept.`,
  ]
    .filter(Boolean)
    .join(' ')
}

/** How the text stands to the last verdict. A revised plan opens on what changed. */
export function RoundBanner() {
  const { round, rows = [], outcomes } = usePlan((plan) => plan.sinceRound) ?? {}
  const changed = usePlan(({ entry }) => entry.state === 'changed')
  const revisedAfter = outcomes && round?.at
  useEffect(() => {
    if (!revisedAfter) return
    const field = takesText(document.activeElement) ? document.activeElement : undefined
    const byAgent = (shown().status.outside?.at ?? 0) > revisedAfter
    if (field?.closest(byAgent ? '[role=tabpanel]' : '[role=tabpanel], .cm-editor')) return
    setShown({ span: undefined, chosen: undefined })
    const [first] = changeRows(shown())
    if (first && !field?.closest('.cm-editor')) selectChange(first)
    showTab('changes')
  }, [revisedAfter])

  if (!round) return null
  if (round.verdict === 'approve')
    return (
      changed && (
        <Banner
          tone="warning"
          ways={
            rows.length > 0 && (
              <Button look="link" onClick={() => compare()}>
                Show what changed
              </Button>
            )
          }
        >
          <b>Changed since approval.</b> The approval no longer holds
          {rows.length > 0
            ? `: ${counted(rows.length, 'change')} since round ${round.number}.`
            : ', since the file’s bytes differ.'}
        </Banner>
      )
    )
  if (!outcomes)
    return (
      <Banner
        tone="neutral"
        ways={
          <Button look="link" onClick={() => copy(round.feedback)}>
            Copy the message
          </Button>
        }
      >
        <b>{round.verdict === 'deny' ? 'Rejected.' : 'Changes requested.'}</b> The review carries on here when
        the revised plan arrives.
      </Banner>
    )
  return (
    <Banner
      tone="accent"
      ways={
        rows.length > 0 && (
          <ActionButton action="changes.next" look="link" shortcut="Alt+N">
            Step through
          </ActionButton>
        )
      }
    >
      <b>Round {round.number + 1}.</b> {summary(rows)}
    </Banner>
  )
}
