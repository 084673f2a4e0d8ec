import { shallow } from 'zustand/shallow'
import { messageOf } from '#shared/protocol/refusal'
import { lastFeedback } from '#shared/review/documents'
import { focusTab } from '../app/layout'
import { useApp, waitFor } from '../app/store'
import { located, reveal, setShown, shown, type PlanState, type PlanStore } from '../plans/store'
import type { Tone } from '../ui/Badge'
import { complain } from '../ui/toasts'
import type { Span } from './compare-texts'
import type { ChangeRow, Flag } from './round-rows'

export const flags: Record<Flag, [Tone, string]> = {
  met: ['good', 'Met'],
  judge: ['warning', 'For you to judge'],
  untouched: ['warning', 'Request untouched'],
  found: ['warning', 'Still found'],
  comment: ['neutral', 'No change here'],
  accepted: ['neutral', 'Accepted'],
  again: ['accent', 'Asked again'],
  unasked: ['accent', 'Changed unasked'],
  against: ['blocker', 'Changed despite Keep'],
  own: ['neutral', 'Edited by a reviewer'],
}

/** Keeps `sinceRound` and `chosen` up to date, until the returned function is called. */
export function watchComparisons(store: PlanStore): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined
  let causes: unknown[] = []
  let lastPlan = store.getState().plan

  function consider() {
    const { id, plan, review, span, checked, sinceRound, chosen } = store.getState()
    const round = lastFeedback(review)
    if (!round && !span) return
    // A comparison of other texts must not stand in for one that has to wait for the host.
    if (sinceRound && sinceRound.round?.id !== round?.id) return store.setState({ sinceRound: undefined })
    if (chosen && chosen.span !== span) return store.setState({ chosen: undefined })
    const wait = waitFor(id)
    const sentAgain = !!round && wait?.state === 'waiting' && wait.since > round.at
    // Offline, a guest compares by the history as they last had it.
    const online = useApp.getState().link.kind === 'online'
    const now = [plan, review, span, sentAgain, checked, online]
    if (shallow(now, causes)) return
    causes = now
    async function update() {
      const { compareSpan, compareWithRound } = await import('./compare-texts')
      const compared = {
        sinceRound: round && (await compareWithRound(store, round, sentAgain)),
        chosen: span && { ...(await compareSpan(store, span)), span },
      }
      if (causes === now) store.setState({ ...compared, comparingFailed: undefined })
    }
    function fail(error: unknown) {
      if (causes === now) store.setState({ comparingFailed: messageOf(error) })
      complain(error)
    }
    clearTimeout(timer)
    // Typing must pause first.
    timer = setTimeout(() => void update().catch(fail), plan === lastPlan ? 0 : 250)
    lastPlan = plan
  }

  consider()
  const stops = [store.subscribe(consider), useApp.subscribe(consider), () => clearTimeout(timer)]
  return () => stops.forEach((stop) => stop())
}

const none: ChangeRow[] = []

/** What the Changes tab lists. */
export const changeRows = ({ span, chosen, sinceRound }: PlanState) =>
  (span ? chosen : sinceRound)?.rows ?? none

/** With no span, it goes back to the last round. */
export function compare(span?: Span): void {
  setShown({ span, activeChange: undefined })
  focusTab('changes')
}

export function selectChange({ key, change, threads }: ChangeRow, focus = false): void {
  const { span, places } = shown()
  setShown({ activeChange: key, activeThread: threads[0] })
  // A change between two older texts has no place in this one.
  if (span?.to !== undefined) return
  const place = located(places.get(key))
  const range = change?.range ?? place?.range
  setShown({ activeStep: (change?.after ?? place?.step)?.number })
  reveal(range && { from: change?.edits[0]?.now.from ?? range.from, to: range.to }, focus)
}

export function stepThroughChanges(direction: 1 | -1): void {
  const rows = changeRows(shown())
  const at = rows.findIndex(({ key }) => key === shown().activeChange)
  const next = rows.at((Math.max(at, direction === 1 ? -1 : 0) + direction) % rows.length)
  if (next) selectChange(next)
  focusTab('changes')
}
