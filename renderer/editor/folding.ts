import {
  codeFolding,
  foldedRanges,
  foldGutter,
  foldKeymap,
  foldService,
  unfoldEffect,
} from '@codemirror/language'
import { EditorState, type Line, type StateEffect } from '@codemirror/state'
import { keymap } from '@codemirror/view'
import type { Range } from '#shared/plan/text'
import { element, named } from './element'
import { reasonsToShow } from './fold-reasons'
import { isBlank, leadOf, linesIn } from './line-lead'
import { outlineIn, parsed, type PlacedTag } from './outline'
import { propsChanged, propsOf } from './props'

/** A YAML key holds the deeper lines below it, and list items at its own depth. */
function endOfKey({ doc }: EditorState, line: Line, frontmatter: Range) {
  const own = leadOf(line.text)
  let end = line.to
  for (const { text, to } of linesIn(doc, { from: line.to + 1, to: frontmatter.to })) {
    if (isBlank(text)) continue
    const { indent, marker } = leadOf(text)
    if (indent.length + (marker && !own.marker ? 1 : 0) <= own.indent.length) break
    end = to
  }
  return end
}

/** The gutter asks about every line on screen at every key, and most are ruled out by how they start. */
const mayFold = (state: EditorState, { from, to, text }: Line) =>
  /^\s*[#<`~]/.test(text) ||
  from < (state.field(parsed)?.plan.frontmatter?.range.to ?? 0) ||
  /^\n(==|--)/.test(state.sliceDoc(to, to + 3))

/** Where tags are drawn as headings and blocks, a section folds under its heading, and a task under its title. */
function endOfDrawnTag({ doc }: EditorState, line: Line, tags: PlacedTag[]) {
  const at = tags.findIndex(({ from }) => from >= line.from)
  const [around, opened] = [tags[at - 1], tags[at]]
  if (opened?.tag.name === 'name' && around?.tag.name === 'task')
    return doc.lineAt(around.closing.from).from - 1
  return at === 0 && opened?.tag.name !== 'task' ? opened?.to : undefined
}

function foldEnd(state: EditorState, line: Line) {
  if (!mayFold(state, line)) return undefined
  const { frontmatter, fences, tags, headings } = outlineIn(state, line)
  const startsHere = ({ from }: Range) => from >= line.from
  if (frontmatter) return startsHere(frontmatter) ? frontmatter.to : endOfKey(state, line, frontmatter)
  const heading = headings.find(startsHere)
  if (!heading && propsOf(state).mode !== 'source')
    return fences.find(startsHere)?.to ?? endOfDrawnTag(state, line, tags)
  if (!heading)
    return fences.find(startsHere)?.to ?? tags.find((tag) => startsHere(tag) && tag.to > line.to)?.content.to
  let end = heading.end
  while (end > line.to && isBlank(state.sliceDoc(end - 1, end))) end--
  return end
}

/** What was folded by hand opens when its text changes, and for a finding, thread or search hit that it did not have. */
const openForNews = EditorState.transactionExtender.of((transaction) => {
  const { startState, changes, docChanged } = transaction
  if (!docChanged && transaction.effects.length === 0) return null
  const effects: StateEffect<Range>[] = []
  foldedRanges(startState).between(0, startState.doc.length, (from, to) => {
    const now = { from: changes.mapPos(from, 1), to: changes.mapPos(to, -1) }
    // A fold starts at the end of its heading, which is in sight.
    const known = new Set(reasonsToShow(startState, { from: from + 1, to }))
    const isNews =
      changes.touchesRange(from + 1, to) ||
      reasonsToShow(transaction.state, { from: now.from + 1, to: now.to }).some(
        (reason) => !known.has(reason),
      )
    if (isNews) effects.push(unfoldEffect.of(now))
  })
  return effects.length > 0 ? { effects } : null
})

export const folding = [
  openForNews,
  foldService.of((state, from) => {
    const line = state.doc.lineAt(from)
    const to = foldEnd(state, line) ?? 0
    return to > line.to ? { from: line.to, to } : null
  }),
  codeFolding({
    preparePlaceholder: ({ doc }, { from, to }) => doc.lineAt(to).number - doc.lineAt(from).number,
    placeholderDOM(_, unfold, lines: number) {
      const label = lines === 1 ? '1 line' : `${lines} lines`
      const pill = named(element('span', 'cm-folded', label), 'button', `Unfold ${label}`)
      pill.addEventListener('click', unfold)
      return pill
    },
  }),
  foldGutter({
    markerDOM: (open) => element('span', open ? 'cm-fold-mark cm-fold-open' : 'cm-fold-mark'),
    foldingChanged: (update) =>
      update.state.field(parsed) !== update.startState.field(parsed) || propsChanged(update, 'mode'),
  }),
  keymap.of(foldKeymap),
]
