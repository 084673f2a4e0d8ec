import { EditorState, type Text, Transaction } from '@codemirror/state'
import { ySyncAnnotation } from 'y-codemirror.next'
import type { TextChange } from '#shared/plan/text'

/** Half a surrogate pair reaches other peers as U+FFFD, and a NUL would make the file unreadable as text. */
const unsendable = /[\p{Surrogate}\0]/gu

const splitsPair = (doc: Text, at: number) =>
  at > 0 && (doc.sliceString(at - 1, at + 1).codePointAt(0) ?? 0) > 0xffff

/**
 * Keeps the editor, its `Y.Text` and every peer's copy equal. A read-only editor makes no change, and any other
 * changes whole characters only. CodeMirror itself turns CR into a line break.
 */
export const inputGuard = EditorState.transactionFilter.of((transaction) => {
  if (!transaction.docChanged || transaction.annotation(ySyncAnnotation)) return transaction
  const { doc, readOnly } = transaction.startState
  if (readOnly) return []

  const changes: TextChange[] = []
  let mended = false
  transaction.changes.iterChanges((start, end, _from, _to, inserted) => {
    const from = splitsPair(doc, start) ? start - 1 : start
    const to = splitsPair(doc, end) ? end + 1 : end
    const typed = inserted.toString()
    const insert = (doc.sliceString(from, start) + typed + doc.sliceString(end, to)).replace(
      unsendable,
      '\uFFFD',
    )
    mended ||= insert !== typed
    changes.push({ from, to, insert })
  })
  if (!mended) return transaction
  const { selection, effects, scrollIntoView } = transaction
  return {
    changes,
    selection,
    effects,
    scrollIntoView,
    userEvent: transaction.annotation(Transaction.userEvent),
  }
})
