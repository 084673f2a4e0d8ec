import { GitCompareArrows } from 'lucide-react'
import { useShallow } from 'zustand/shallow'
import { lastFeedback } from '#shared/review/documents'
import { comparisonState, type ComparisonState } from '../rounds/state'
import { Empty } from '../ui/Empty'
import type { PlanState } from '../workspace/plan-state'
import { usePlan } from '../workspace/plan/shown'
import { useApp } from '../workspace/store'

function reasonOf(
  { entry, review }: PlanState,
  comparisons: ComparisonState,
  online: boolean,
): [title: string, explanation?: string] {
  const { span, chosen, sinceRound, comparingFailed } = comparisons
  if (span ? chosen : sinceRound) return ['No changes', 'The two texts are the same.']
  if (!span && !lastFeedback(review))
    return [
      entry.rounds > review.rounds.length ? 'No round since your invite' : 'No earlier round',
      'After a verdict, this shows what became of each request, and what changed unasked. For your own edits, choose an earlier text above.',
    ]
  if (comparingFailed) return ['The texts could not be compared', comparingFailed]
  return online
    ? ['Comparing…']
    : ['The earlier text is not here yet', 'The changes will show when the connection is back.']
}

/** Says why the Changes tab lists nothing. */
export function NoChanges() {
  const online = useApp(({ link }) => link.kind === 'online')
  const comparisons = comparisonState.useValue((state) => state)
  const [title, explanation] = usePlan(useShallow((plan) => reasonOf(plan, comparisons, online)))
  return (
    <Empty icon={GitCompareArrows} title={title}>
      {explanation}
    </Empty>
  )
}
