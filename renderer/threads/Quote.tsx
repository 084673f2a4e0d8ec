import { excerpt } from '#shared/checks/wording'
import type { Target } from '#shared/review/model'
import { Markdown } from '../ui/markdown/Markdown'
import type { Whereabouts } from '../workspace/plan-state'
import { located } from '../workspace/plan/shown'
import { drawnQuote } from './drawn-quote'

/** "Step 2", by today's numbering. */
export function placeName(target: Target, place?: Whereabouts): string {
  const step = located(place)?.step
  if (step) return `Step ${step.number}`
  return { plan: 'Whole plan', step: 'A step', text: 'Text' }[target.kind]
}

/** What a thread is about, as it stood when the thread was made. */
export const Quote = ({ target }: { target: Target }) =>
  target.kind !== 'plan' && (
    <blockquote className="quote clamped">
      <Markdown text={target.kind === 'step' ? excerpt(target.step.title, 400) : drawnQuote(target.anchor)} />
    </blockquote>
  )
