import type { Tree } from '@lezer/common'
import { Autolink, type InlineParser, parser as commonMark, Strikethrough } from '@lezer/markdown'
import { readsAsFormula } from './formulas'

/** Lezer's inline parsing is quadratic on some input, so a longer paragraph is left as it is. */
export const longestParagraph = 10_000

/** Whether a run of `*` or `_` belongs to a glob, a product or a name: `src/**`, `*.ts`, `2*3`, `test_*`. */
function isLiteral(before: string, run: string, after: string) {
  if (before === '/' || /^(\/|\.\w)/.test(after)) return true
  if (run.startsWith('_')) return false
  return (
    (/\w/.test(before) && /^\w/.test(after)) || (run === '*' && (/[_-]/.test(before) || /^[_-]/.test(after)))
  )
}

export const literalMarks: InlineParser = {
  name: 'LiteralMarks',
  before: 'Emphasis',
  parse(context, next, from) {
    if (next !== 42 && next !== 95) return -1
    let to = from + 1
    while (context.char(to) === next) to++
    const before = from > context.offset ? context.slice(from - 1, from) : ''
    // `__init__`, `__name` and `_private_name` are names.
    const name = /\w/.test(before)
      ? null
      : /^(?:__\w+__|_[a-z\d]+_\w+)/i.exec(context.slice(from, from + 100))
    if (name) return from + name[0].length
    return isLiteral(before, context.slice(from, to), context.slice(to, to + 2)) ? to : -1
  },
}

/** A node that a pattern finds at a character, if `accepts` agrees. */
const matching = (
  name: string,
  start: string,
  pattern: RegExp,
  accepts: (match: RegExpExecArray) => boolean = () => true,
): InlineParser => ({
  name,
  before: 'Link',
  parse(context, next, from) {
    if (next !== start.charCodeAt(0)) return -1
    pattern.lastIndex = from - context.offset
    const match = pattern.exec(context.text)
    return match && accepts(match) ? context.addElement(context.elt(name, from, from + match[0].length)) : -1
  },
})

const parser = commonMark.configure([
  Strikethrough,
  Autolink,
  {
    remove: [
      'LinkReference',
      'IndentedCode',
      'FencedCode',
      'Blockquote',
      'HorizontalRule',
      'BulletList',
      'OrderedList',
      'ATXHeading',
      'HTMLBlock',
      'SetextHeading',
    ],
    defineNodes: ['Formula', 'Footnote'],
    parseInline: [
      literalMarks,
      matching('Formula', '$', /(?<![\w$])(\$\$?)([^$\n]{1,300})\1(?![\w${(])/y, ([, , tex = '']) =>
        readsAsFormula(tex),
      ),
      matching('Footnote', '[', /\[\^[\p{L}\p{N}_-]{1,40}\](?!\()/uy),
    ],
  },
])

/** CommonMark wants a space beside `**重要：**`, which Chinese and Japanese never write. A letter there counts as one. */
const besideStars = /[\u3040-\u9FFF\uAC00-\uD7AF](?=\*)|(?<=\*)[\u3040-\u9FFF\uAC00-\uD7AF]/g

/** The text to give a parser in place of this one. Every character keeps its offset. */
export const forParsing = (text: string) => text.replace(besideStars, '。')

/**
 * The emphasis, code, links, formulas and footnotes in one paragraph or table cell. Marks that belong to code written
 * without backticks are left as text.
 */
export const readInlines = (text: string): Tree =>
  parser.parse(text.length > longestParagraph ? '' : forParsing(text))
