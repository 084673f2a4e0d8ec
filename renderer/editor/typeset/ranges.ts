import type { Range } from '#shared/plan/text'

export const clip = (range: Range, to: Range) => ({
  from: Math.max(range.from, to.from),
  to: Math.min(range.to, to.to),
})

export const moved = ({ from, to }: Range, by: number) => ({ from: from + by, to: to + by })

export const touch = (a: Range, b: Range) => a.from <= b.to && b.from <= a.to

/** The parts of a range that some holes, in any order, leave. */
export function around(range: Range, holes: Range[]) {
  const parts: Range[] = []
  let { from } = range
  for (const hole of [...holes.toSorted((a, b) => a.from - b.from), { from: range.to, to: range.to }]) {
    const to = Math.min(hole.from, range.to)
    if (from < to) parts.push({ from, to })
    from = Math.max(from, hole.to)
  }
  return parts
}
