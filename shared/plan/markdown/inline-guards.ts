import type { InlineParser } from '@lezer/markdown'

/** Lezer's inline parsing is quadratic on some input, so a longer paragraph is left as it is. */
const longestParagraph = 10_000

const longParagraph: InlineParser = {
  name: 'LongParagraph',
  before: 'Escape',
  parse: ({ text, end }) => (text.length > longestParagraph ? end : -1),
}

/** Whether a run of `*` or `_` belongs to a glob, a product or a name: `src/**`, `*.ts`, `2*3`, `__init__`. */
function isLiteral(before: string, run: string, after: string) {
  if (before === '/' || /^(\/|\.\w)/.test(after)) return true
  if (run.startsWith('_')) return run.length > 1
  return (
    (/\w/.test(before) && /^\w/.test(after)) || (run === '*' && (/[_-]/.test(before) || /^[_-]/.test(after)))
  )
}

const literalMarks: InlineParser = {
  name: 'LiteralMarks',
  before: 'Emphasis',
  parse(context, next, from) {
    if (next !== 42 && next !== 95) return -1
    let to = from + 1
    while (context.char(to) === next) to++
    const before = from > context.offset ? context.slice(from - 1, from) : ''
    return isLiteral(before, context.slice(from, to), context.slice(to, to + 2)) ? to : -1
  },
}

/** What every parser that draws a plan's or a comment's Markdown adds to Lezer's inline rules. */
export const inlineGuards = [longParagraph, literalMarks]
