import type { SyntaxNode } from '@lezer/common'
import { characterOf, isMarkdownEscape } from '../../plan/markdown/escapes'
import { readInlines } from '../../plan/markdown/inline'
import { readTarget } from '../../plan/markdown/link-targets'
import type { Context } from './context'
import { element, escapeHtml } from './escape'
import { formula } from './figures'

const emphases: Record<string, string> = { Emphasis: 'em', StrongEmphasis: 'strong', Strikethrough: 's' }

/** Deeper marks are left as text. */
const deepest = 20

const anchor = (target: string, html: string) =>
  readTarget(target).kind === 'web'
    ? `<a href="${escapeHtml(target)}" rel="noreferrer">${html}</a>`
    : `<span class="link">${html}</span>`

/** One paragraph or cell, read as the window reads it. A link's target and an image's alt text always show. */
export function inlineHtml(text: string, context: Context): string {
  const source = ({ from, to }: SyntaxNode) => text.slice(from, to)

  function between(parent: SyntaxNode, from: number, to: number, depth: number): string {
    let html = ''
    let at = from
    for (let node = parent.firstChild; node && depth < deepest; node = node.nextSibling) {
      if (node.from < at || node.to > to) continue
      html += escapeHtml(text.slice(at, node.from)) + htmlOf(node, depth + 1)
      at = node.to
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
    if (node.name === 'Link') return anchor(target, words) + rest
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
        return node.parent?.name === 'Link' ? escapeHtml(written) : anchor(written, escapeHtml(written))
      case 'Footnote':
        return footnote(node)
      case 'Formula':
        return formula(written.replaceAll('$', ''), false, written, context)
      case 'Comment':
        return element('span', written, 'comment')
      case 'HTMLTag':
        return /^<br ?\/?>$/i.test(written) ? '<br>' : element('span', written, 'tag')
      case 'Escape':
        return escapeHtml(isMarkdownEscape(text, node.from) ? written.slice(1) : written)
      case 'Entity':
        return escapeHtml(characterOf(written) ?? written)
      default:
        return between(node, node.from, node.to, depth)
    }
  }

  return between(readInlines(text).topNode, 0, text.length, 0)
}
