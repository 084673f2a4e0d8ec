import { type EditorState, StateField } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view'
import { continuedLines } from '#shared/blocks/wrapped-lines'
import { outlineIn, parsed } from '../outline'
import { propsChanged, propsOf } from '../props'
import { notProseIn } from './gsd/tag-parts'
import { blocksIn } from './markdown/blocks'
import type { Row } from './markdown/leads'
import { Label } from './widgets/label'

/** The editor must know every join before it measures the page, and finding them in a longer plan would slow its opening. */
const mostLines = 2000

const space = Decoration.replace({ widget: new Label(' ', 'cm-join') })

function joinsIn(state: EditorState): DecorationSet {
  const { doc } = state
  if (propsOf(state).mode !== 'review' || doc.lines > mostLines) return Decoration.none
  const whole = { from: 0, to: doc.length }
  const holes = notProseIn(doc, outlineIn(state, whole).tags)
  const wordsFrom = ({ line, words }: Row) => line.to - words.trimStart().length

  /** A tag at either side of a break ends the prose. So does a task's last line, which draws the bottom of its box. */
  const isProse = (from: number, row: Row) =>
    !row.words.includes('</task>') && !holes.some((hole) => hole.from <= wordsFrom(row) && from <= hole.to)

  const joins = blocksIn(state, whole, holes).flatMap(({ kind, rows }) =>
    kind === 'paragraph'
      ? continuedLines(rows.map(({ line }) => line.text)).flatMap((index) => {
          const row = rows[index] as Row
          const from = row.line.from - 1
          return isProse(from, row) ? space.range(from, wordsFrom(row)) : []
        })
      : [],
  )
  return Decoration.set(joins)
}

/** In Review mode, draws as a space each line break that only wraps prose. */
export const joinedLines = StateField.define<DecorationSet>({
  create: joinsIn,
  update(joins, transaction) {
    const { state, startState, changes, docChanged } = transaction
    if (propsChanged(transaction, 'mode') || state.field(parsed)?.plan !== startState.field(parsed)?.plan)
      return joinsIn(state)
    if (!docChanged) return joins
    // Until the next parse, a join must not stretch over new text.
    return joins.update({ filter: (from, to) => changes.touchesRange(from, to) === false }).map(changes)
  },
  provide: (field) => [
    EditorView.decorations.from(field),
    EditorView.atomicRanges.of(({ state }) => state.field(field)),
  ],
})

/** Whether the line that starts at an offset is drawn as part of the line above. */
export function isJoined(state: EditorState, lineStart: number) {
  const { value, from } = state.field(joinedLines).iter(lineStart)
  return value !== null && from === lineStart - 1
}
