import { insertNewlineContinueMarkup, markdownLanguage } from '@codemirror/lang-markdown'
import { EditorState, type Line, StateEffect, StateField, type Text } from '@codemirror/state'
import { type Command, EditorView, keymap } from '@codemirror/view'
import { isBlank, lastWhile, leadOf } from '../line-lead'
import { outlineAt } from '../outline'

const offer = StateEffect.define<number>()

/** The end of the marker that Enter has just written, until the caret leaves its line. */
const offered = StateField.define<number | undefined>({
  create: () => undefined,
  update(last, { effects, changes, newDoc, newSelection }) {
    const end = effects.find((effect) => effect.is(offer))?.value ?? (last && changes.mapPos(last, -1))
    const { head } = newSelection.main
    return end && end <= head && head <= newDoc.lineAt(end).to ? end : undefined
  },
})

/** What replaces an empty item. Without a blank line, the next words would be read as part of the last item. */
function endOfList(doc: Text, line: Line) {
  const first = lastWhile(doc, line, -1, ({ text }) => leadOf(text).marker !== '')
  const { quote, marker } = leadOf(line.text)
  const lead = leadOf(first.text).indent + (marker ? quote : '')
  const parted = line.number === 1 || isBlank(doc.line(line.number - 1).text)
  return parted ? lead : `${lead.trimEnd()}\n${lead}`
}

/**
 * Markdown's own command, run on a copy of the line's bullet alone. The editor keeps no syntax tree of the
 * whole plan, and a list in a task may be indented by any amount.
 */
const continueList: Command = (view) => {
  const { state } = view
  const { head, empty } = state.selection.main
  const line = state.doc.lineAt(head)
  const { whole, indent } = leadOf(line.text)
  if (state.readOnly || !empty || whole === indent || head < line.from + whole.length) return false
  const { fences, frontmatter } = outlineAt(state, head)
  if (fences.length > 0) return false
  if (whole === line.text) {
    const insert = frontmatter ? indent : endOfList(state.doc, line)
    const changes = { from: line.from, to: line.to, insert }
    view.dispatch({
      changes,
      selection: { anchor: line.from + insert.length },
      scrollIntoView: true,
      userEvent: 'input',
    })
    return true
  }
  // Only the lead matters, and the rest of the line may be too long to parse.
  const doc = `${whole.slice(indent.length)}x`
  return insertNewlineContinueMarkup({
    state: EditorState.create({ doc, selection: { anchor: doc.length }, extensions: markdownLanguage }),
    dispatch({ newDoc }) {
      const next = `\n${indent}${newDoc.line(newDoc.lines).text}`
      view.dispatch(state.replaceSelection(next), {
        effects: offer.of(head + next.length),
        sequential: true,
        scrollIntoView: true,
        userEvent: 'input',
      })
    },
  })
}

/** A marker typed straight after the one that Enter wrote takes its place. */
const ownMarker = EditorView.inputHandler.of((view, from, to, text) => {
  const { state } = view
  const end = state.field(offered)
  if (end === undefined || from < end || state.readOnly || view.composing) return false
  const before = state.sliceDoc(end, from)
  const typed = before + text
  const line = state.doc.lineAt(end)
  const old = leadOf(state.sliceDoc(line.from, end))
  const own = /^( *)(> |[-*+] |\d{1,3}[.)] |\[[ xX]\] )/.exec(typed)
  const [whole = '', indent, marker = ''] = own ?? []
  if (before.length >= whole.length) return false

  let start = indent ? line.from : end - old.marker.length
  if (marker.startsWith('[')) start = old.marker.endsWith('] ') ? end - marker.length : end
  if (marker === '> ') start = old.quote ? line.from + old.indent.length : end
  if (start === end) return false
  view.dispatch({
    changes: { from: start, to, insert: typed },
    selection: { anchor: start + typed.length },
    effects: offer.of(0),
    userEvent: 'input.type',
  })
  return true
})

export const lists = [offered, ownMarker, keymap.of([{ key: 'Enter', run: continueList }])]
