import type { Range } from '#shared/plan/text'

/** A style for a part of some text, by offsets into that text, so that it is still good when the text has moved. */
export interface Span extends Range {
  className: string
  style?: string
  /** It styles the whole line that it starts. */
  line?: true
}

const mostTexts = 600

/** Keeps the spans of the texts most recently read, so that a key press reads only the block that it changed. */
export function remembering(read: (text: string) => Span[]) {
  const known = new Map<string, Span[]>()
  return (text: string) => {
    const spans = known.get(text) ?? read(text)
    known.delete(text)
    known.set(text, spans)
    if (known.size > mostTexts) known.delete(known.keys().next().value ?? '')
    return spans
  }
}
