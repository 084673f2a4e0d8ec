import type { Line, Text } from '@codemirror/state'
import type { Range } from '#shared/plan/text'

const lead = /^([ \t]*)((?:> ?){0,8})((?:[-*+]|\d{1,9}[.)]|\[\d{1,4}\]) {1,4}(?:\[[ xX~-]\] )?)?/

/** What stands before a line's words: its indentation, quote marks, and bullet or number with any checkbox. */
export function leadOf(text: string) {
  const [whole = '', indent = '', quote = '', marker = ''] = lead.exec(text) ?? []
  return { whole, indent, quote, marker }
}

export const isBlank = (text: string) => !/\S/.test(text)

export function* linesIn(doc: Text, { from, to }: Range): Generator<Line> {
  for (let at = from; at <= to;) {
    const line = doc.lineAt(at)
    yield line
    at = line.to + 1
  }
}

/** No look around a line goes further, so that one endless block costs no more than a long one. */
const reach = 400

/** The lines above or below one, the nearest first. */
export function* linesBeside(doc: Text, { number }: Line, direction: 1 | -1): Generator<Line> {
  for (let count = 1; count <= reach; count++) {
    const next = number + count * direction
    if (next < 1 || next > doc.lines) return
    yield doc.line(next)
  }
}

/** The farthest line of the unbroken run above or below a line that passes a test, or else the line itself. */
export function lastWhile(
  doc: Text,
  line: Line,
  direction: 1 | -1,
  passes: (next: Line, last: Line) => boolean,
) {
  let last = line
  for (const next of linesBeside(doc, line, direction)) {
    if (!passes(next, last)) break
    last = next
  }
  return last
}
