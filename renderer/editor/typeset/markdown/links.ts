import type { SyntaxNode } from '@lezer/common'
import type { Range } from '#shared/plan/text'
import { addition, markup, type Part, standIn, styled } from '../parts'
import { Label } from '../widgets/label'
import { Picture } from '../widgets/picture'

const gap = new Label(' ', 'cm-link-gap')

/** `follow-link.ts` reads the target from the element that was clicked. */
const link = (range: Range, className: string, target: string, flow?: 'ltr') =>
  styled(range, className, { 'data-target': target }, flow)

const targetOf = ({ from, to }: Range, text: string) => text.slice(from, to).replace(/^<(.*)>$/, '$1')

/** A link or an image. Its target and title stay on the page, after its words, and only the brackets go. */
export function linkParts(node: SyntaxNode, text: string): Part[] {
  const whole = { from: node.from, to: node.to }
  const [opening, closing, bracket, end] = node.getChildren('LinkMark')
  const url = node.getChildren('URL').find(({ from }) => bracket && from >= bracket.to)
  // `Post[]`, `rows[0][1]` and `handlers[name](event)` parse as links too.
  if (!opening || !closing || (node.name === 'Link' && /[\w\])]/.test(text[node.from - 1] ?? ''))) return []
  const words = { from: opening.to, to: closing.from }
  if (!url || !bracket || !end) {
    const label = node.getChild('LinkLabel')
    const name = (label && text.slice(label.from + 1, label.to - 1)) || text.slice(words.from, words.to)
    return [styled(whole, 'cm-link', { 'data-label': name })]
  }
  const target = targetOf(url, text)
  const image = node.name === 'Image'
  return [
    markup(opening, whole, 'cm-bracket cm-bracket-first'),
    image ? styled(words, 'cm-alt') : link(words, 'cm-link', target),
    standIn({ from: closing.from, to: bracket.to }, gap, whole, 'cm-bracket cm-bracket-middle'),
    link({ from: bracket.to, to: end.from }, 'cm-link-target', target, 'ltr'),
    markup(end, whole, 'cm-bracket cm-bracket-last'),
    ...(image ? [addition(whole.from, new Picture(target, text.slice(words.from, words.to)), -1)] : []),
  ]
}

/** An address that stands by itself. `name@1.2.x` parses as an e-mail address, and is left alone. */
export function urlParts(node: SyntaxNode, text: string): Part[] {
  const address = text.slice(node.from, node.to)
  if (/^(?:Link|Image)$/.test(node.parent?.name ?? '') || !/^(?:https?:|www\.)/.test(address)) return []
  return [link(node, 'cm-link cm-address', address.replace(/^www\./, 'https://www.'), 'ltr')]
}

/** `[^1]` after a word, or before its note. `[^abc]` in a pattern has no note, and stays as it is. */
export function footnoteParts(whole: Range, text: string): Part[] {
  const name = { from: whole.from + 2, to: whole.to - 1 }
  return [styled(whole, 'cm-footnote', { 'data-label': text.slice(name.from - 1, name.to) })]
}

/**
 * Settles the references among some parts. One whose label the plan defines becomes a link, and any other is plain text.
 * A reference keeps its brackets, since its target stands elsewhere.
 */
export function withDefinitions(parts: Part[], definitionOf: (label: string) => string | undefined): Part[] {
  return parts.flatMap((part) => {
    const label = part.kind === 'style' ? part.attributes?.['data-label'] : undefined
    if (label === undefined) return part
    const target = definitionOf(label)
    if (target === undefined) return []
    if (!label.startsWith('^')) return link(part, 'cm-link', target)
    const whole = { from: part.from, to: part.to }
    return [
      link(whole, 'cm-link cm-sup', target),
      markup({ from: whole.from + 1, to: whole.from + 2 }, whole, 'cm-inline-mark'),
    ]
  })
}
