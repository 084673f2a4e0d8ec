import type { Line } from '@codemirror/state'
import type { Range } from '#shared/plan/text'
import { leadOf } from '../../line-lead'

/** A line, with what stands before its words and how far that sets them in. */
export interface Row {
  line: Line
  /** Where its words start, with any indentation that is their own. */
  start: number
  /** Its text from there. */
  words: string
  /** The `>` marks, and how many there are. */
  quote?: Range & { depth: number }
  /** A bullet or number with any checkbox, and the pixels that it takes. */
  marker?: Range & { text: string; width: number; depth: number }
  /** Pixels before the quote's bar, and before the words. */
  outer: number
  indent: number
  /** Four or more columns are left over, which makes code of a line after a blank one. */
  deep: boolean
}

interface Item {
  /** The columns of its marker and of its words. */
  column: number
  inside: number
  width: number
}

export const quoteWidth = 17
/** Deeper nesting would leave the words no room. */
const deepest = 10

const columnsOf = (spaces: string) => spaces.replaceAll('\t', '    ').length
const widthOf = (items: Item[]) => items.slice(0, deepest).reduce((sum, { width }) => sum + width, 0)

/** `>=` and `>file` are no quotes. */
const quoteMarks = /^[ \t]*((?:>(?: |$|(?=>))){1,8})/

/**
 * Reads the leads of lines in text order, and keeps track of the lists that they are in. Unlike CommonMark it takes any
 * item that is two columns deeper for a nested one, as agents mean it, and lets a list start at any depth.
 */
export function leadReader() {
  const outside: Item[] = []
  let quoted: Item[] = []
  let lastDepth = 0

  /** Closes the items that a line at this column has left. */
  function leave(items: Item[], column: number) {
    while (column < (items.at(-1)?.column ?? -2) + 2) items.pop()
  }

  /** `base` is the indentation common to the line's surroundings. In `literal` text only a dash is a bullet. */
  return function read(line: Line, base: number, literal = false): Row {
    const marks = literal ? null : quoteMarks.exec(line.text)
    const after = marks?.[0].length ?? 0
    const quote = marks?.[1]
      ? {
          from: line.from + after - marks[1].length,
          to: line.from + after,
          depth: marks[1].replaceAll(' ', '').length,
        }
      : undefined
    if (quote) leave(outside, columnsOf(line.text.slice(0, quote.from - line.from)))
    if (quote?.depth !== lastDepth) quoted = []
    lastDepth = quote?.depth ?? 0

    const items = quote ? quoted : outside
    const rest = line.text.slice(after)
    const lead = leadOf(rest)
    const column = columnsOf(lead.indent)
    const blank = lead.indent === rest
    const isItem = !lead.quote && !isRule(rest) && (!literal || lead.marker.startsWith('-'))
    const text = isItem ? lead.marker : ''
    if (!blank) leave(items, column)

    const common = items.at(-1)?.inside ?? (quote ? 0 : base)
    let start = after + (blank ? 0 : Math.min(lead.indent.length, common))
    let marker: Row['marker']
    if (text) {
      const [sign = ''] = /^\S+ +/.exec(text) ?? []
      const width = Math.max(24, Math.ceil(sign.trim().length * 8.5) + 5)
      const from = line.from + after + lead.indent.length
      marker = { from, to: from + text.length, text, width, depth: items.length }
      items.push({ column, inside: column + sign.length, width })
      start = marker.to - line.from
    }
    const outer = widthOf(outside)
    return {
      line,
      start: line.from + start,
      words: line.text.slice(start),
      quote,
      marker,
      outer,
      indent: outer + (quote ? quote.depth * quoteWidth + widthOf(quoted) : 0),
      deep: !blank && column - common >= 4,
    }
  }
}

export const isRule = (text: string) => /^[ \t]*([-*_])(?:[ \t]*\1){2,}[ \t]*$/.test(text)
