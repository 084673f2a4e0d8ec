import type { Range } from './text'

/** The span of an earlier text that was replaced, and how much longer the text became. */
export interface Edit extends Range {
  growth: number
}

/** The length of the longest run for which `same` holds. Halving lets the engine compare whole slices. */
function longest(most: number, same: (from: number, to: number) => boolean): number {
  let length = 0
  for (let size = 1 << 16; size >= 1; size >>= 1)
    while (length + size <= most && same(length, length + size)) length += size
  return length
}

export function editBetween(before: string, after: string): Edit {
  const most = Math.min(before.length, after.length)
  const head = longest(most, (from, to) => before.slice(from, to) === after.slice(from, to))
  const tail = longest(
    most - head,
    (from, to) =>
      before.slice(before.length - to, before.length - from) ===
      after.slice(after.length - to, after.length - from),
  )
  return { from: head, to: before.length - tail, growth: after.length - before.length }
}
