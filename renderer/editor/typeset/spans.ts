import type { Range } from '#shared/plan/text'

/** A style for a part of some text, by offsets into that text, so that it is still good when the text has moved. */
export interface Span extends Range {
  className: string
  style?: string
  /** It styles the whole line that it starts. */
  line?: true
}

export const clip = (range: Range, to: Range) => ({
  from: Math.max(range.from, to.from),
  to: Math.min(range.to, to.to),
})

export const shifted = (spans: Span[], by: number): Span[] =>
  spans.map((span) => ({ ...span, from: span.from + by, to: span.to + by }))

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

/** Past this, reading a block again on each key would be felt, so it gets no styles. */
const longestBlock = 60_000
/** Characters, in all. */
const mostRemembered = 300_000

/** Keeps the spans of the texts most recently read, so that a key press reads only the block that it changed. */
export function remembering(read: (text: string) => Span[]) {
  const known = new Map<string, Span[]>()
  let size = 0
  return (text: string) => {
    if (text.length > longestBlock) return []
    const spans = known.get(text) ?? read(text)
    if (!known.delete(text)) size += text.length
    known.set(text, spans)
    if (size > mostRemembered)
      for (const oldest of known.keys()) {
        known.delete(oldest)
        size -= oldest.length
        if (size < mostRemembered / 2) break
      }
    return spans
  }
}
