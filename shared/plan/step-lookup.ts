import type { Plan, Step } from './model'
import { lastPassing } from './sorted'

/** The step whose lines hold an offset. */
export function stepAt({ steps }: Pick<Plan, 'steps'>, offset: number): Step | undefined {
  const step = steps[lastPassing(steps, ({ range }) => range.from <= offset)]
  return step && offset <= step.range.to ? step : undefined
}
