import { inTextOrder, type Range, type TextChange } from '../../plan/text'

export const overlap = (a: Range, b: Range) => a.from < b.to && b.from < a.to

/** They overlap, or one ends where the other starts. */
export const touch = (a: Range, b: Range) => a.from <= b.to && b.from <= a.to

export const contains = (outer: Range, inner: Range) => outer.from <= inner.from && inner.to <= outer.to

export const shifted = <Item extends Range>(range: Item, by: number): Item => ({
  ...range,
  from: range.from + by,
  to: range.to + by,
})

/** Each change in text order, with the range that its new words have once all are made. */
export function landed<Change extends TextChange>(changes: readonly Change[]): { was: Change; now: Range }[] {
  let shift = 0
  return changes
    .toSorted((a, b) => a.from - b.from || a.to - b.to)
    .map((was) => {
      const from = was.from + shift
      shift += was.insert.length - (was.to - was.from)
      return { was, now: { from, to: from + was.insert.length } }
    })
}

/** Where changes leave a range. An end that lies inside a change takes in all of its new words. */
export function moveRange(range: Range, changes: readonly TextChange[]): Range {
  let { from, to } = range
  for (const change of inTextOrder(changes)) {
    const growth = change.insert.length - (change.to - change.from)
    if (change.to <= range.from) from += growth
    else if (change.from < range.from) from -= range.from - change.from
    if (change.to <= range.from || (change.to <= range.to && change.from < range.to)) to += growth
    else if (change.from < range.to) to += change.to - range.to + growth
  }
  return { from, to }
}

/** The range with the spaces at each side, so that a change to a neighbouring word touches it. */
export function withSpacesAround(text: string, { from, to }: Range): Range {
  while (text[from - 1] === ' ') from--
  while (text[to] === ' ') to++
  return { from, to }
}
