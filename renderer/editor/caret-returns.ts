import { EditorState, StateField, type Transaction } from '@codemirror/state'
import { ySyncAnnotation } from 'y-codemirror.next'

const leadLength = 32

const leadOf = ({ doc, selection: { main } }: EditorState) =>
  doc.sliceString(Math.max(0, main.head - leadLength), main.head)

/** Whether this person typed or moved the caret, as against a change that arrived through the shared document. */
const isOwnMove = (transaction: Transaction) =>
  !transaction.annotation(ySyncAnnotation) &&
  (transaction.docChanged || !transaction.newSelection.eq(transaction.startState.selection))

/** The words before the caret, as they read when this person last put it there. */
const lead = StateField.define({
  create: leadOf,
  update: (words, transaction) => (isOwnMove(transaction) ? leadOf(transaction.state) : words),
})

/**
 * When a write removes the words before the caret and they come back, by Put back or `git stash pop`, the caret goes after
 * them again. CodeMirror would leave it in front, and the rest of the sentence would be typed before its beginning.
 */
const returnToLead = EditorState.transactionFilter.of((transaction) => {
  const { startState, changes } = transaction
  const words = startState.field(lead)
  if (!transaction.annotation(ySyncAnnotation) || !startState.selection.main.empty) return transaction
  if (leadOf(startState) === words) return transaction
  let anchor: number | undefined
  changes.iterChangedRanges((_from, _to, from, to) => {
    const start = Math.max(0, from - words.length)
    const at = transaction.newDoc.sliceString(start, to + words.length).indexOf(words)
    if (at !== -1) anchor ??= start + at + words.length
  })
  return anchor === undefined ? transaction : [transaction, { selection: { anchor }, sequential: true }]
})

export const caretReturns = [lead, returnToLead]
