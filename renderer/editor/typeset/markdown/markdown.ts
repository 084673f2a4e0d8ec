import type { EditorState } from '@codemirror/state'
import type { Range } from '#shared/plan/text'
import { propsOf } from '../../props'
import type { Highlight } from '../code'
import { addition, folded, lineAt, markup, type Part, shifted, standIn, styled } from '../parts'
import { around, touch } from '../ranges'
import { Formula } from '../widgets/formula'
import { Label } from '../widgets/label'
import { type Block, blocksIn, texOf } from './blocks'
import { codeParts, indentedParts } from './code-block'
import { definitionOf } from './definitions'
import { runsRightToLeft } from './direction'
import { inlineParts } from './inline'
import type { Row } from './leads'
import { withDefinitions } from './links'
import { rowParts } from './row-parts'
import { tableParts } from './table'

const commentLabel = new Label('Comment, which the agent reads: ', 'cm-comment-label')

const wordsOf = ({ start, line }: Row): Range => ({ from: start, to: line.to })
const spanOf = ({ rows }: Block): Range => ({ from: rows[0].start, to: (rows.at(-1) ?? rows[0]).line.to })

const alertOf = ({ words }: Row) =>
  /^\[!(note|tip|important|warning|caution)\] *$/i.exec(words)?.[1]?.toLowerCase()

const withoutQuoteMarks = (text: string) => text.replace(/\n[ \t>]+/g, (marks) => '\n'.padEnd(marks.length))

/** A footnote's text is set small, and GSD's context, one `@path` a line, as code. */
function paragraphLooks(rows: Block['rows']) {
  if (/^\[\^[^\]\s]+\]:/.test(rows[0].words)) return rows.map(({ start }) => lineAt(start, 'cm-note'))
  return rows.filter(({ words }) => /^@\S+$/.test(words)).map((row) => styled(wordsOf(row), 'cm-literal'))
}

function headingParts({ line, start, words }: Row, level: number, underlined?: true) {
  const opening = underlined ? 0 : (/^ *#+[ \t]+/.exec(words)?.[0].length ?? 0)
  const closing = underlined ? 0 : (/(?<=\S) #+ *$/.exec(words.slice(opening).slice(-100))?.[0].length ?? 0)
  const title = { from: start + opening, to: line.to - closing }
  const parts = [
    lineAt(start, `cm-heading cm-h${level}`),
    markup({ from: start, to: title.from }, line, 'cm-hanging'),
    markup({ from: title.to, to: line.to }, line),
  ]
  return { parts, title }
}

/** The comment's words are shown as they are, with no Markdown, in a box that says who reads them. */
function commentParts({ rows, range }: Block & { range: Range }): Part[] {
  return rows.flatMap(({ line, start, words }) => {
    const parts = [lineAt(start, 'cm-comment-line')]
    let from = start
    if (line.from <= range.from) {
      from += /^\s*<!-- ?/.exec(words)?.[0].length ?? 0
      parts.push(
        lineAt(start, 'cm-comment-first'),
        addition(start, commentLabel, -1),
        markup({ from: start, to: from }, { from: start, to: from - 1 }),
      )
    }
    if (line.to >= range.to) {
      const closing = { from: range.to - 3, to: range.to }
      parts.push(lineAt(start, words.trim() === '-->' ? 'cm-comment-last cm-thin' : 'cm-comment-last'))
      if (range.to === line.to) parts.push(markup(closing, { from: closing.from + 1, to: range.to }))
    }
    return parts
  })
}

/** While it may be edited, a formula's source stays above its picture, so that the caret moves nothing. */
function formulaParts(state: EditorState, { rows, range }: Block & { range: Range }): Part[] {
  const formula = new Formula(texOf(state.doc, range), true)
  if (propsOf(state).mode === 'edit')
    return [...rows.map((row) => styled(wordsOf(row), 'cm-tex')), addition(range.to, formula, 1)]
  const [first, ...rest] = rows
  return [
    folded(standIn(wordsOf(first), formula, range, 'cm-tex')),
    ...rest.flatMap((row) => [lineAt(row.start, 'cm-gone'), folded(markup(wordsOf(row), range, 'cm-tex'))]),
  ]
}

/** How the Markdown on some lines is drawn. `scope` is what must be read for that, and `holes` in it are not Markdown. */
export function markdownParts(
  state: EditorState,
  { lines, scope, holes }: { lines: Range; scope: Range; holes: Range[] },
  highlight: Highlight,
): Part[] {
  const { doc } = state

  const inline = (range: Range, read = (text: string) => text) =>
    around(
      range,
      holes.filter((hole) => touch(hole, range)),
    ).flatMap(({ from, to }) => {
      const parts = withDefinitions(inlineParts(read(doc.sliceString(from, to))), (label) =>
        definitionOf(state, label),
      )
      return shifted(parts, from)
    })

  /** In a cell, `\|` is a bar, even in code. */
  const cell = (range: Range) => [
    ...inline(range),
    ...[...doc.sliceString(range.from, range.to).matchAll(/(?<!\\)\\\|/g)].map(({ index }) => {
      const from = range.from + index
      return markup({ from, to: from + 1 }, { from, to: from + 2 }, 'cm-inline-mark')
    }),
  ]

  function partsOf(block: Block): Part[] {
    const [row] = block.rows
    switch (block.kind) {
      case 'paragraph':
        return [...paragraphLooks(block.rows), ...inline(spanOf(block), row.quote && withoutQuoteMarks)]
      case 'heading': {
        const { parts, title } = headingParts(row, block.level, block.underlined)
        return [...parts, ...inline(title)]
      }
      case 'blank':
        return [lineAt(row.start, 'cm-blank')]
      case 'rule':
      case 'underline':
        return [
          lineAt(row.start, block.kind === 'rule' ? 'cm-rule' : 'cm-thin'),
          markup(wordsOf(row), row.line),
        ]
      case 'indented':
        return indentedParts(block)
      case 'table':
        return tableParts(block.rows, lines, cell)
      case 'fence':
      case 'frontmatter':
        return codeParts(doc, block, lines, highlight)
      case 'comment':
        return commentParts(block)
      case 'formula':
        return formulaParts(state, block)
    }
  }

  const parts: Part[][] = []
  let alert: string | undefined
  let above: Row | undefined
  for (const block of blocksIn(state, scope, holes)) {
    const [first] = block.rows
    const opensAlert = first.quote && !above?.quote && block.kind === 'paragraph' && alertOf(first)
    alert = first.quote ? opensAlert || alert : undefined
    above = first
    const rows = block.rows.filter(({ line }) => touch(line, lines))
    if (rows.length === 0) continue
    parts.push(partsOf(block))
    const isCode = block.kind === 'fence' || block.kind === 'frontmatter' || block.kind === 'indented'
    for (const row of rows) {
      parts.push(rowParts(row, alert))
      // A table's columns run as its header does.
      if (!isCode && runsRightToLeft((block.kind === 'table' ? first : row).words))
        parts.push([lineAt(row.start, '', { dir: 'rtl' })])
    }
    if (opensAlert) {
      const title = new Label(
        opensAlert.replace(/./, (letter) => letter.toUpperCase()),
        'cm-alert-title',
      )
      parts.push([lineAt(first.start, 'cm-alert-first'), standIn(wordsOf(first), title, first.line)])
    }
  }
  return parts.flat()
}
