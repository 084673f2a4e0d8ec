import { shallow } from 'zustand/shallow'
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
    const { id, plan, review, span, checked } = store.getState()
    const round = lastFeedback(review)
    if (!round && !span) return
    const wait = waitFor(id)
    const sentAgain = !!round && wait?.state === 'waiting' && wait.since > round.at
    const now = [plan, review, span, sentAgain, checked]
    if (shallow(now, causes)) return
    causes = now
    async function update() {
      const { compareSpan, compareWithRound } = await import('./compare-texts')
      const sinceRound = round && (await compareWithRound(store, round, sentAgain))
      const chosen = span && (await compareSpan(store, span))
      if (causes === now) store.setState({ sinceRound, chosen })
    }
    clearTimeout(timer)
    // Typing must pause first.
    timer = setTimeout(() => void update().catch(complain), plan === lastPlan ? 0 : 250)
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
  setShown({ span, chosen: undefined, activeChange: undefined })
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
