import type { Plan, Step } from './model'

/** The step whose lines hold an offset. */
export function stepAt({ steps }: Pick<Plan, 'steps'>, offset: number): Step | undefined {
  let low = 0
  let high = steps.length
  while (low < high) {
    const middle = (low + high) >> 1
    if ((steps[middle]?.range.from ?? 0) <= offset) low = middle + 1
    else high = middle
  }
  const step = steps[low - 1]
  return step && offset <= step.range.to ? step : undefined
}
