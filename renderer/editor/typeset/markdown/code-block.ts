import type { Text } from '@codemirror/state'
import { isPlainFormula } from '#shared/plan/markdown/formulas'
import type { Range } from '#shared/plan/text'
import { type Highlight, yamlParts } from '../code'
import { fenceLanguage } from '../fence-language'
import { addition, folded, lineAt, markup, type Part, shifted, styled } from '../parts'
import { clip, touch } from '../ranges'
import { CopyButton } from '../widgets/copy-button'
import { Formula } from '../widgets/formula'
import type { Block } from './blocks'

/** A longer block is highlighted only where it is on screen. Past the second, reading it on each key would be felt. */
const longestWhole = 8000
const longestHighlighted = 60_000

/** A fence or the frontmatter. All that follows the opening backticks is shown, not only the language. */
export function codeParts(
  doc: Text,
  { kind, range, rows }: Block & { range: Range },
  lines: Range,
  highlight: Highlight,
): Part[] {
  const first = doc.lineAt(range.from)
  const last = doc.lineAt(range.to)
  const opening = /^([ \t]*)(`{3,}|~{3,}|---)[ \t]*/.exec(first.text.slice(range.from - first.from))
  const [marks = '', spaces = '', fence = '```'] = opening ?? []
  const closing = last.from > first.from && /(?:`{3,}|~{3,}|---)[ \t]*$/.exec(last.text)
  const lead = rows[0].quote ? /^[ \t>]*$/ : /^[ \t]*$/
  const closed = closing && closing[0].startsWith(fence) && lead.test(last.text.slice(0, closing.index))
  const inside = { from: first.to + 1, to: closed ? last.from - 1 : last.to }
  const language = fenceLanguage(first.text)

  const parts = rows.flatMap(({ line, start }): Part[] => {
    if (!touch(line, lines)) return []
    const look = kind === 'frontmatter' ? 'cm-code cm-frontmatter' : 'cm-code'
    const end = line.from === last.from ? ' cm-code-last' : ''
    if (line.from === first.from) {
      const info = { from: range.from + marks.length, to: line.to }
      const hidden = {
        from: /^[ \t]*$/.test(doc.sliceString(start, range.from)) ? start : range.from,
        to: info.from,
      }
      const copy = new CopyButton(
        inside.to - line.to,
        range.from + spaces.length - line.from,
        !!rows[0].quote,
      )
      return [
        lineAt(start, `${look} cm-code-first${info.from < info.to ? '' : ' cm-thin'}${end}`),
        // A finding about the whole plan stands on the frontmatter's first line.
        kind === 'frontmatter' ? folded(markup(hidden, line)) : markup(hidden, line),
        styled(info, 'cm-code-info'),
        ...(kind === 'fence' && inside.from < inside.to ? [addition(line.to, copy, 1)] : []),
      ]
    }
    if (end && closed)
      return [lineAt(start, `${look}${end} cm-thin`), markup({ from: start, to: line.to }, line)]
    return [lineAt(start, look + end)]
  })

  const { from, to } = inside.to - inside.from > longestWhole ? clip(inside, lines) : inside
  if (from >= to || to - from > longestHighlighted) return parts
  const text = doc.sliceString(from, to)
  const code = rows[0].quote ? text.replace(/^[ \t>]+/gm, (quote) => ' '.repeat(quote.length)) : text
  if (language === 'math' && from === inside.from && to === inside.to && isPlainFormula(code))
    parts.push(addition(to, new Formula(code, true), 1))
  return parts.concat(shifted(kind === 'frontmatter' ? yamlParts(code) : highlight(language, code), from))
}
