import type { EditorState } from '@codemirror/state'
import { pairsAt } from '#shared/plan/markdown/pairs'
import type { Range } from '#shared/plan/text'
import type { Annotation } from './contract'
import { leadOf } from './line-lead'
import { outlineAt } from './outline'

/** If all of a line's words go, so do its bullet, its heading's marks or its row's bars, and the line itself. */
function withEmptiedLines({ doc }: EditorState, range: Range): Range {
  const [first, last] = [doc.lineAt(range.from), doc.lineAt(range.to)]
  const before = doc.sliceString(first.from, range.from)
  const isLead = leadOf(before).whole === before || /^\s*(?:#+ +|\| *)$/.test(before)
  const rest = doc.sliceString(range.to, last.to)
  if (!isLead || range.to === last.from || !/^[ |]*$/.test(rest)) return range
  return /\S/.test(before + rest) ? { from: first.from, to: Math.min(last.to + 1, doc.length) } : range
}

/**
 * A reader selects words and cannot see the marks around them. This moves a selection's ends over those marks, so that
 * it holds both of a pair or neither, where it can. A deletion also takes marks that would be left empty. A
 * replacement that would cut a pair takes all of it, since its new words stand for everything that is quoted.
 */
export function withWholeMarks(state: EditorState, selected: Range, kind: Annotation): Range {
  const text = state.doc.toString()
  const deleting = kind === 'delete'
  let { from, to } = selected
  const ends = [from, to].filter((at) => outlineAt(state, at).fences.length === 0)
  for (const { from: start, to: end, words, kind: pair } of ends.flatMap((at) => pairsAt(text, at))) {
    const [opens, closes] = [start <= from && from <= words.from, words.to <= to && to <= end]
    // A link's target can be seen, and so selected on purpose.
    if (pair === 'link' && words.to < from && to < end) continue
    if (opens && closes)
      ({ from, to } = deleting || (pair === 'link' && to > words.to + 2) ? { from: start, to: end } : words)
    else if (words.to <= from && from < end) from = end
    else if (start < to && to <= words.from) to = start
    else if (opens) from = to > end ? start : words.from
    else if (closes) to = from < start ? end : words.to
    else if (kind === 'replace' && from < end && start < to && (from < start || end < to))
      [from, to] = [Math.min(from, start), Math.max(to, end)]
  }
  if (from >= to) return selected
  return deleting ? withEmptiedLines(state, { from, to }) : { from, to }
}
