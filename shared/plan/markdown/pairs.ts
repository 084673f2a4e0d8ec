import type { Range } from '../text'
import { longestParagraph, readInlines } from './inline'

/** Words between two marks that mean nothing alone: emphasis, code or a link. A link's closing mark holds its target. */
export interface Pair extends Range {
  words: Range
  kind: 'emphasis' | 'code' | 'link'
}

const kinds: Record<string, Pair['kind']> = {
  Emphasis: 'emphasis',
  StrongEmphasis: 'emphasis',
  Strikethrough: 'emphasis',
  InlineCode: 'code',
  Link: 'link',
  Image: 'link',
}

/** A line break before a blank line, a list item, a heading, a table row, a tag or a fence, or one after a heading. */
const paragraphBreak = /\n(?=[ \t]*(?:\n|[-*+] |\d+[.)] |[#|<]|```))|\n(?<=^#.*\n)/gm

function paragraphAround(text: string, at: number): Range {
  const start = Math.max(0, at - longestParagraph)
  const near = text.slice(start, at + longestParagraph)
  const breaks = Array.from(near.matchAll(paragraphBreak), ({ index }) => start + index)
  return {
    from: (breaks.findLast((each) => each < at) ?? start - 1) + 1,
    to: breaks.find((each) => each >= at) ?? start + near.length,
  }
}

/** The pairs that touch an offset outside code blocks, the innermost first. */
export function pairsAt(text: string, at: number): Pair[] {
  const { from: start, to: end } = paragraphAround(text, at)
  const pairs: Pair[] = []
  readInlines(text.slice(start, end)).iterate({
    from: at - start,
    to: at - start,
    enter({ name, node }) {
      const kind = kinds[name]
      const [opening, closing, bracket] =
        kind === 'link' ? node.getChildren('LinkMark') : [node.firstChild, node.lastChild]
      // Brackets with no target, as in `rows[0]`, are plain text.
      if (!kind || !opening || !closing || (kind === 'link' && !bracket)) return
      const words = { from: start + opening.to, to: start + closing.from }
      pairs.unshift({ from: start + node.from, to: start + node.to, words, kind })
    },
  })
  return pairs
}
