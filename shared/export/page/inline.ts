import type { SyntaxNode } from '@lezer/common'
import { isFormattingTag } from '../../blocks/formatting-tags'
import { characterOf, isMarkdownEscape } from '../../plan/markdown/escapes'
import { readInlines } from '../../plan/markdown/inline'
import { readTarget } from '../../plan/markdown/link-targets'
import { type Context, headingId } from './context'
import { element, escapeHtml } from './escape'
import { formula } from './figures'

const emphases: Record<string, string> = { Emphasis: 'em', StrongEmphasis: 'strong', Strikethrough: 's' }

/** Deeper marks are left as text. */
const deepest = 20

/** The project's files are not in the page, so only a link to the web or to a heading leads anywhere. */
function anchor(written: string, html: string, context: Context) {
  const target = readTarget(written)
  if (target.kind === 'web') return `<a href="${escapeHtml(written)}" rel="noreferrer">${html}</a>`
  if (target.kind === 'other' || target.path !== '') return `<span class="link">${html}</span>`
  return `<a href="#${escapeHtml(headingId(context, target.fragment))}">${html}</a>`
}

/** Nothing in `<details>` is folded. It stands between two dashed lines. */
const detailsEdge = '<span class="details-edge"></span>'

/** One paragraph or cell, read as the window reads it. A link's target and an image's alt text always show. */
export function inlineHtml(text: string, context: Context): string {
  const source = ({ from, to }: SyntaxNode) => text.slice(from, to)

  /** A tag that only formats, with its closing tag. Any other stays as it is written. */
  function formattingPair(opening: SyntaxNode, to: number) {
    const name = opening.name === 'HTMLTag' && /^<(\w+)>$/.exec(source(opening))?.[1]
    if (!name || !isFormattingTag(name)) return undefined
    let closing = opening.nextSibling
    while (closing && !(closing.name === 'HTMLTag' && source(closing).replace('/', '') === `<${name}>`))
      closing = closing.nextSibling
    if (!closing || closing.to > to || closing.from === opening.to || source(closing) !== `</${name}>`)
      return undefined
    return { name: name === 'summary' ? 'b' : name, closing }
  }

  function between(
    parent: SyntaxNode,
    from: number,
    to: number,
    depth: number,
    first = parent.firstChild,
  ): string {
    let html = ''
    let at = from
    for (let node = first; node && node.from < to && depth < deepest; node = node.nextSibling) {
      if (node.from < at || node.to > to) continue
      const pair = formattingPair(node, to)
      html += escapeHtml(text.slice(at, node.from))
      html += pair
        ? `<${pair.name}>${between(parent, node.to, pair.closing.from, depth + 1, node)}</${pair.name}>`
        : htmlOf(node, depth + 1)
      at = (pair?.closing ?? node).to
    }
    return html + escapeHtml(text.slice(at, to))
  }

  function link(node: SyntaxNode, depth: number) {
    const [open, close, round] = node.getChildren('LinkMark')
    const url = round && node.getChildren('URL').find(({ from }) => from >= round.to)
    // `Post[]` and `[1]` parse as links too.
    if (!open || !close || !url) return between(node, node.from, node.to, depth)
    const target = source(url).replace(/^<(.*)>$/, '$1')
    const words = between(node, open.to, close.from, depth)
    const rest = ` <span class="target" dir="ltr">${escapeHtml(text.slice(close.to, node.to))}</span>`
    if (node.name === 'Link') return anchor(target, words, context) + rest
    const src = context.image(target)
    const picture = src ? `<img src="${escapeHtml(src)}" alt="">` : 'Image, not included: '
    return `<span class="image">${picture}${words}${rest}</span>`
  }

  function footnote(node: SyntaxNode) {
    const label = escapeHtml(source(node).slice(2, -1))
    const id = `${context.id}-note-${label}`
    const defines = text[node.to] === ':' && (node.from === 0 || text[node.from - 1] === '\n')
    return defines
      ? `<span class="note" id="${id}">${label}</span>`
      : `<sup><a href="#${id}">${label}</a></sup>`
  }

  function htmlOf(node: SyntaxNode, depth: number): string {
    const inside = { from: node.firstChild?.to ?? node.from, to: node.lastChild?.from ?? node.to }
    const emphasis = emphases[node.name]
    if (emphasis) return `<${emphasis}>${between(node, inside.from, inside.to, depth)}</${emphasis}>`
    const written = source(node)
    switch (node.name) {
      case 'InlineCode':
        return `<code dir="ltr">${escapeHtml(text.slice(inside.from, inside.to))}</code>`
      case 'Link':
      case 'Image':
        return link(node, depth)
      case 'Autolink':
        return between(node, inside.from, inside.to, depth)
      case 'URL':
        return node.parent?.name === 'Link'
          ? escapeHtml(written)
          : anchor(written, escapeHtml(written), context)
      case 'Footnote':
        return footnote(node)
      case 'Formula':
        return formula(written.replaceAll('$', ''), false, written, context)
      case 'Comment':
        return element('span', written, 'comment')
      case 'HTMLTag':
        if (/^<\/?details>$/.test(written) && (text[node.from - 1] ?? '\n') === '\n') return detailsEdge
        return /^<br ?\/?>$/i.test(written) ? '<br>' : element('span', written, 'tag')
      case 'Escape':
        return escapeHtml(isMarkdownEscape(text, node.from) ? written.slice(1) : written)
      case 'Entity':
        return escapeHtml(characterOf(written) ?? written)
      default:
        return between(node, node.from, node.to, depth)
    }
  }

  const html = between(readInlines(text).topNode, 0, text.length, 0)
  return html.replaceAll(`${detailsEdge}\n`, detailsEdge)
}
