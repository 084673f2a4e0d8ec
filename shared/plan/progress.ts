import { readFrontmatter } from './frontmatter/frontmatter'
import { readBlocks } from './markdown/markdown-blocks'
import { unticked } from './unticked'

/** How many of a plan's checkboxes are ticked. */
export interface Progress {
  done: number
  total: number
}

/** The offsets of the marks in a text's checkboxes. A `[ ]` in code, a comment or a sentence is none. Kiro writes an optional task as `[ ]*`. */
const marksIn = (text: string) =>
  readBlocks(text, readFrontmatter(text).body).flatMap(({ kind, head, headFrom }) =>
    kind === 'item' && /^\[[ xX]\](?:\\?\*)?(?:\s|$)/.test(head) ? headFrom + 1 : [],
  )

/**
 * The progress of `present`, if it is `approved` with nothing but more boxes ticked. Clearing a box is a change: it
 * asks for work that the approver took to be done.
 */
export function progressSince(approved: string, present: string): Progress | undefined {
  if (unticked(approved) !== unticked(present)) return undefined
  const marks = new Set(marksIn(approved))
  for (const { index } of present.matchAll(/(?<=\[)[ xX](?=\])/g))
    if (present[index] !== approved[index] && (present[index] === ' ' || !marks.has(index))) return undefined
  return { done: [...marks].filter((mark) => present[mark] !== ' ').length, total: marks.size }
}
