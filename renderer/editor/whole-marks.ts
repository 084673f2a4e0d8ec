import type { EditorState } from '@codemirror/state'
import { readInlines } from '#shared/plan/markdown/inline'
import type { Range } from '#shared/plan/text'
import { outlineAt } from './outline'

const paired = new Set(['Emphasis', 'StrongEmphasis', 'Strikethrough', 'InlineCode'])

/**
 * A reader selects words and cannot see the marks around them. This moves a selection's ends over those marks, so that
 * it holds both of a pair or neither, where it can. Deleting `a** b` out of `**a** b` would leave a stray `**`.
 * With `deleting`, marks that would be left empty go too.
 */
export function withWholeMarks(state: EditorState, selected: Range, deleting: boolean): Range {
  let { from, to } = selected
  for (const line of [state.doc.lineAt(from), state.doc.lineAt(to)]) {
    if (outlineAt(state, line.from).fences.length > 0) continue
    readInlines(line.text).iterate({
      enter: () => true,
      leave({ name, node }) {
        if (!paired.has(name) || !node.firstChild || !node.lastChild) return
        const [start, end] = [line.from + node.from, line.from + node.to]
        const [first, last] = [line.from + node.firstChild.to, line.from + node.lastChild.from]
        const [opens, closes] = [start <= from && from <= first, last <= to && to <= end]
        if (opens && closes) [from, to] = deleting ? [start, end] : [first, last]
        else if (opens) from = to > end ? start : first
        else if (closes) to = from < start ? end : last
        else if (last <= from && from < end) from = end
        else if (start < to && to <= first) to = start
      },
    })
  }
  return from < to ? { from, to } : selected
}
