import { useMemo } from 'react'
import { positionsIn } from '#shared/plan/text'
import { usePlan } from '../workspace/plan/shown'

const dialects = { gsd: 'GSD plan', numbered: 'Numbered plan', markdown: 'Markdown plan' }

export const DialectName = () => (
  <span className="detail">{dialects[usePlan(({ plan }) => plan.dialect)]}</span>
)

export function CursorLine() {
  const text = usePlan(({ plan }) => plan.text)
  const positionAt = useMemo(() => positionsIn(text), [text])
  return <span className="detail">Line {usePlan(({ cursor }) => positionAt(cursor).line)}</span>
}
