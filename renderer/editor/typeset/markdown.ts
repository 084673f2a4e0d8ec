import type { SyntaxNode } from '@lezer/common'
import { Autolink, type InlineParser, parser as commonMark, Strikethrough, Table } from '@lezer/markdown'
import { remembering, type Span } from './spans'
import { tableSpans } from './table'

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

/** Fences and underlined headings come from the outline, lists and quotes from each line's lead. No tag starts HTML. */
const parser = commonMark.configure([
  Table,
  Strikethrough,
  Autolink,
  {
    remove: [
      'IndentedCode',
      'FencedCode',
      'HTMLBlock',
      'SetextHeading',
      'LinkReference',
      'Blockquote',
      'BulletList',
      'OrderedList',
    ],
    parseInline: [longParagraph, literalMarks],
  },
])

const classes: Record<string, string> = {
  Emphasis: 'cm-emphasis',
  StrongEmphasis: 'cm-strong',
  Strikethrough: 'cm-struck',
  InlineCode: 'cm-inline-code',
  Comment: 'cm-comment',
  URL: 'cm-url',
  HeaderMark: 'cm-mark',
  EmphasisMark: 'cm-mark',
  StrikethroughMark: 'cm-mark',
  CodeMark: 'cm-mark',
  HorizontalRule: 'cm-mark',
}

function spansOf(node: SyntaxNode, text: string): Span[] {
  const { name, from, to } = node
  if (name === 'Table') return tableSpans(node, text)
  if (name.startsWith('ATXHeading'))
    return [{ from, to, line: true, className: `cm-heading cm-h${name.at(-1)}` }]
  // `Post[]` and `[1]` parse as links too.
  if (name === 'Link' && node.getChild('URL'))
    return [
      { from, to, className: 'cm-link' },
      ...node.getChildren('LinkMark').map(({ from, to }) => ({ from, to, className: 'cm-mark' })),
    ]
  const className = classes[name]
  const spans: Span[] = className ? [{ from, to, className }] : []
  return name === 'HorizontalRule' ? [...spans, { from, to, line: true, className: 'cm-rule' }] : spans
}

/** Styles for one block of Markdown. Indentation means nothing here, as a task may indent its text by any amount. */
export const markdownSpans = remembering((source) => {
  const cuts: { at: number; removed: number }[] = []
  let removed = 0
  const text = source.replace(/^[ \t]+/gm, (indent: string, at: number) => {
    cuts.push({ at: at - removed, removed: (removed += indent.length) })
    return ''
  })
  const restore = (offset: number) => offset + (cuts.findLast(({ at }) => at <= offset)?.removed ?? 0)
  const spans: Span[] = []
  parser.parse(text).iterate({
    enter({ node }) {
      for (const span of spansOf(node, text))
        spans.push({ ...span, from: restore(span.from), to: restore(span.to) })
    },
  })
  return spans
})
