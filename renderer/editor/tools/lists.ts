import { insertNewlineContinueMarkup, markdownLanguage } from '@codemirror/lang-markdown'
import { EditorState } from '@codemirror/state'
import { type Command, keymap } from '@codemirror/view'
import { leadOf } from '../line-lead'
import { outlineAt } from '../outline'

/**
 * Markdown's own command, run on a copy of the line's bullet alone. The editor keeps no syntax tree of the
 * whole plan, and a list in a task may be indented by any amount.
 */
const continueList: Command = (view) => {
  const { head, empty } = view.state.selection.main
  const line = view.state.doc.lineAt(head)
  const { whole, indent } = leadOf(line.text)
  if (!empty || whole === indent || head < line.from + whole.length) return false
  if (outlineAt(view.state, head).fences.length > 0) return false
  const start = line.from + indent.length
  if (whole === line.text) {
    // Enter on an empty item ends the list.
    view.dispatch({ changes: { from: start, to: line.to }, userEvent: 'delete' })
    return true
  }
  // Only the lead matters, and the rest of the line may be too long to parse.
  const doc = `${whole.slice(indent.length)}x`
  return insertNewlineContinueMarkup({
    state: EditorState.create({ doc, selection: { anchor: doc.length }, extensions: markdownLanguage }),
    dispatch({ newDoc }) {
      const next = `\n${indent}${newDoc.line(newDoc.lines).text}`
      view.dispatch(view.state.replaceSelection(next), { scrollIntoView: true, userEvent: 'input' })
    },
  })
}

export const lists = keymap.of([{ key: 'Enter', run: continueList }])
