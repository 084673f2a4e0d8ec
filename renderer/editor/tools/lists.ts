import { insertNewlineContinueMarkup, markdownLanguage } from '@codemirror/lang-markdown'
import { Language } from '@codemirror/language'
import { EditorState } from '@codemirror/state'
import { type Command, keymap } from '@codemirror/view'
import type { MarkdownParser } from '@lezer/markdown'
import type { TextChange } from '#shared/plan/text'
import { lastWhile, leadOf } from '../line-lead'
import { outlineAt } from '../outline'

const anyIndent = new Language(
  markdownLanguage.data,
  (markdownLanguage.parser as MarkdownParser).configure({ remove: ['IndentedCode'] }),
)

function isItem({ text }: { text: string }) {
  const { marker, quote } = leadOf(text)
  return text.length < 2000 && (marker !== '' || quote !== '')
}

/** The editor keeps no syntax tree of the whole plan, so Markdown's own command is run on a copy of the one list. */
const continueList: Command = (view) => {
  const { doc, selection } = view.state
  const { head, empty } = selection.main
  const line = doc.lineAt(head)
  if (!empty || !isItem(line) || outlineAt(view.state, head).fences.length > 0) return false
  const { whole, indent } = leadOf(line.text)
  if (whole === line.text && head === line.to) {
    // Enter on an empty item ends the list.
    view.dispatch({ changes: { from: line.from + indent.length, to: line.to }, userEvent: 'delete' })
    return true
  }
  const { from } = lastWhile(doc, line, -1, isItem)
  const { to } = lastWhile(doc, line, 1, isItem)
  return insertNewlineContinueMarkup({
    state: EditorState.create({
      doc: doc.slice(from, to),
      selection: { anchor: head - from },
      extensions: anyIndent,
    }),
    dispatch(made) {
      const changes: TextChange[] = []
      made.changes.iterChanges((start, end, _from, _to, text) =>
        changes.push({ from: from + start, to: from + end, insert: text.toString() }),
      )
      const anchor = from + made.newSelection.main.head
      view.dispatch({ changes, selection: { anchor }, scrollIntoView: true, userEvent: 'input' })
    },
  })
}

export const lists = keymap.of([{ key: 'Enter', run: continueList }])
