import type { SyntaxNode } from '@lezer/common'
import { Autolink, parser as commonMark, Strikethrough, Table } from '@lezer/markdown'
import { forParsing, literalMarks, longestParagraph } from '#shared/plan/markdown/inline'
import type { Range } from '#shared/plan/text'
import { visible } from '#shared/review/text/visible'

type Tag = keyof HTMLElementTagNameMap

/** Drawn Markdown. Tags and classes come from this file alone, and `href` is always a web address that shows. */
export type Piece = string | { tag: Tag; className?: string; href?: string; children: Piece[] }

/** A part of the text that a comparison added or removed. */
export interface Change extends Range {
  tag: 'ins' | 'del'
}

export interface Drawing {
  /** Makes paragraphs, lists, quotes and tables. Otherwise every line stays as it is written, with its words styled. */
  blocks?: boolean
  /** In text order. */
  changes?: Change[]
}

/** HTML, entities and link definitions would hide what they say, so they stay text. */
const parser = commonMark.configure([
  Table,
  Strikethrough,
  Autolink,
  {
    remove: ['HTMLBlock', 'IndentedCode', 'SetextHeading', 'LinkReference', 'Entity'],
    parseInline: [literalMarks],
  },
])

/** What nests deeper is shown as it is written. */
const deepest = 12

const inlineTags: Record<string, Tag> = {
  Emphasis: 'em',
  StrongEmphasis: 'strong',
  Strikethrough: 's',
  InlineCode: 'code',
}
const blockTags: Record<string, Tag> = {
  Paragraph: 'p',
  Blockquote: 'blockquote',
  BulletList: 'ul',
  OrderedList: 'ul',
  ListItem: 'li',
}
const marks = new Set(['EmphasisMark', 'StrikethroughMark', 'CodeMark', 'HeaderMark', 'LinkMark'])

const tagged = (tag: Tag, children: Piece[], className?: string): Piece => ({ tag, className, children })

function childrenOf(node: SyntaxNode) {
  const children: SyntaxNode[] = []
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child)
  return children
}

/** Markdown as pieces in which nothing but pure markup is left out. */
export function piecesOf(text: string, { blocks, changes = [] }: Drawing = {}): Piece[] {
  function words(from: number, to: number): Piece[] {
    const pieces: Piece[] = []
    let at = from
    for (const change of changes.filter((each) => each.from < to && each.to > from)) {
      const [start, end] = [Math.max(at, change.from), Math.min(to, change.to)]
      pieces.push(visible(text.slice(at, start)), tagged(change.tag, [visible(text.slice(start, end))]))
      at = end
    }
    return [...pieces, visible(text.slice(at, to))].filter(Boolean)
  }

  /** Markup that was itself changed must show, or `a` to `**a**` would look like no change. */
  const isChanged = (mark: Range, node: Range) =>
    changes.some(({ from, to }) => from < mark.to && to > mark.from && (from > node.from || to < node.to))

  function inside(node: SyntaxNode, depth: number, hidesMarks = true): Piece[] {
    const pieces: Piece[] = []
    let at = node.from
    for (const child of childrenOf(node)) {
      pieces.push(...words(at, child.from))
      const hidden = marks.has(child.name)
        ? hidesMarks && !isChanged(child, node)
        : blocks && child.name === 'QuoteMark'
      if (!hidden) pieces.push(...draw(child, depth + 1))
      // A heading's or a quote's mark takes its space with it.
      at = hidden && /^(?:Header|Quote)/.test(child.name) && text[child.to] === ' ' ? child.to + 1 : child.to
    }
    return [...pieces, ...words(at, node.to)]
  }

  /** Only an address itself can be clicked, so a link's words cannot mislead. */
  function address({ from, to }: Range): Piece[] {
    const href = text.slice(from, to)
    return blocks && /^https?:\/\//.test(href)
      ? [{ tag: 'a', href, children: words(from, to) }]
      : words(from, to)
  }

  function fence(node: SyntaxNode): Piece[] {
    const [info, lines] = [node.getChild('CodeInfo'), node.getChildren('CodeText')]
    const label = info ? [tagged('span', words(info.from, info.to), 'md-target'), '\n'] : []
    return [tagged('code', [...label, ...lines.flatMap(({ from, to }) => words(from, to))], 'md-fence')]
  }

  /** An empty cell has no node, so the cells are what lies between the bars. */
  function row(node: SyntaxNode, depth: number): Piece {
    const cells: Piece[][] = [[]]
    for (const child of childrenOf(node))
      if (child.name !== 'TableDelimiter') cells.at(-1)?.push(...inside(child, depth))
      else if (child.from > node.from && child.to < node.to) cells.push([])
    return tagged(
      'tr',
      cells.map((cell) => tagged(node.name === 'TableHeader' ? 'th' : 'td', cell)),
    )
  }

  function block(node: SyntaxNode, depth: number): Piece[] | undefined {
    const { name, from, to } = node
    const parts = () => childrenOf(node).flatMap((child) => draw(child, depth + 1))
    if (name === 'Document') return parts()
    if (name === 'QuoteMark') return []
    if (name === 'HorizontalRule') return [tagged('p', [], 'md-rule')]
    // The writer's own numbers, since other comments may cite them.
    if (name === 'ListMark') return [tagged('span', to - from > 1 ? words(from, to) : ['•'], 'md-marker')]
    if (name === 'Table') {
      const rows = childrenOf(node).filter((child) => child.firstChild)
      return [
        tagged('table', [
          tagged(
            'tbody',
            rows.map((each) => row(each, depth)),
          ),
        ]),
      ]
    }
    const tag = blockTags[name]
    return tag ? [tagged(tag, tag === 'p' ? inside(node, depth) : parts())] : undefined
  }

  function draw(node: SyntaxNode, depth: number): Piece[] {
    const { name, from, to } = node
    if (depth > deepest) return words(from, to)
    const drawn = blocks && block(node, depth)
    if (drawn) return drawn
    // `Post[]` and `[1]` parse as links too.
    const hasTarget = (link: SyntaxNode | null) => link?.getChildren('LinkMark').length === 4
    if (name === 'Link' || name === 'Image')
      return hasTarget(node) ? [tagged('span', inside(node, depth), 'md-link')] : inside(node, depth, false)
    if (name === 'URL' || name === 'LinkTitle')
      return hasTarget(node.parent) ? [tagged('span', [' ', ...address(node)], 'md-target')] : address(node)
    if (name === 'FencedCode') return fence(node)
    if (name.startsWith('ATXHeading')) return [tagged('strong', inside(node, depth), 'md-heading')]
    const tag = inlineTags[name]
    return tag ? [tagged(tag, inside(node, depth))] : inside(node, depth)
  }

  const hasMarkup = /[*_~`#[]/.test(text) || (blocks && /[|>+:\n-]|^\d/.test(text))
  return hasMarkup && text.length <= longestParagraph
    ? draw(parser.parse(forParsing(text)).topNode, 0)
    : words(0, text.length)
}

const wordsOf = (piece: Piece): string =>
  typeof piece === 'string' ? piece : piece.children.map(wordsOf).join('')

/** For places that hold only text, such as the window's title. */
export const withoutMarkup = (text: string) => piecesOf(text).map(wordsOf).join('')
