import type { SyntaxNode } from '@lezer/common'
import { characterOf, isMarkdownEscape } from '#shared/plan/markdown/escapes'
import { readInlines } from '#shared/plan/markdown/inline'
import type { Range } from '#shared/plan/text'
import { folded, markup, type Part, standIn, styled } from '../parts'
import { remembering } from '../remembering'
import { Formula } from '../widgets/formula'
import { Label } from '../widgets/label'
import { htmlParts } from './html'
import { footnoteParts, linkParts, urlParts } from './links'

const emphases: Record<string, string> = {
  Emphasis: 'cm-emphasis',
  StrongEmphasis: 'cm-strong',
  Strikethrough: 'cm-struck',
}

const joint = new Label('', 'cm-joint')

/** The marks that open and close a node. One that has no space beside it must not let the row break. */
const edges = (node: SyntaxNode, text: string, className = 'cm-inline-mark') =>
  [node.firstChild, node.lastChild].flatMap((mark) => {
    if (!mark) return []
    const joined = /^\S{2}$/.test((text[mark.from - 1] ?? '') + (text[mark.to] ?? ''))
    return joined ? standIn(mark, joint, rangeOf(node), className) : markup(mark, rangeOf(node), className)
  })

const rangeOf = ({ from, to }: Range) => ({ from, to })

function partsOf(node: SyntaxNode, text: string): Part[] {
  const { name, from, to } = node
  const whole = { from, to }
  const emphasis = emphases[name]
  if (emphasis) return [styled(whole, emphasis), ...edges(node, text)]
  switch (name) {
    case 'InlineCode':
      return [styled(whole, 'cm-inline-code', undefined, 'ltr'), ...edges(node, text, 'cm-backtick')]
    case 'Link':
    case 'Image':
      return linkParts(node, text)
    case 'Autolink':
      return edges(node, text)
    case 'URL':
      return urlParts(node, text)
    case 'Footnote':
      return footnoteParts(whole, text)
    case 'Comment':
      return [styled(whole, 'cm-comment')]
    case 'Escape':
      return isMarkdownEscape(text, from) ? [markup({ from, to: from + 1 }, whole, 'cm-inline-mark')] : []
    case 'Entity': {
      const character = characterOf(text.slice(from, to))
      return character ? [standIn(whole, new Label(character, 'cm-entity'), whole)] : []
    }
    case 'Formula':
      return [
        folded(standIn(whole, new Formula(text.slice(from, to).replaceAll('$', ''), false), whole, 'cm-tex')),
      ]
    default:
      return []
  }
}

/** How one paragraph or cell is drawn, by offsets into its text. */
export const inlineParts = remembering((text) => {
  const parts: Part[] = []
  const tags: Range[] = []
  readInlines(text).iterate({
    enter({ node }) {
      if (node.name === 'HTMLTag') tags.push(rangeOf(node))
      else parts.push(...partsOf(node, text))
    },
  })
  return parts.concat(htmlParts(tags, text))
})
