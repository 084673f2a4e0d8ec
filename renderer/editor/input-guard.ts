import { EditorState, type Text, Transaction } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { exceeds, limits } from '#shared/plan/limits'
import type { TextChange } from '#shared/plan/text'
import { notify } from './notice'
import { propsOf } from './props'
import { isOwnChange, isRequested } from './shared-text'

/** Half a surrogate pair reaches other peers as U+FFFD, and a NUL would make the file unreadable as text. */
const unsendable = /[\p{Surrogate}\0]/gu

const splitsPair = (doc: Text, at: number) =>
  at > 0 && (doc.sliceString(at - 1, at + 1).codePointAt(0) ?? 0) > 0xffff

/** Only a paste or the like is measured in bytes, since that reads the whole text. */
function overfills({ changes, newDoc }: Transaction) {
  const added = changes.newLength - changes.length
  return added > 1000
    ? exceeds(newDoc.toString(), limits.planBytes)
    : added > 0 && newDoc.length > limits.planBytes
}

/**
 * Keeps the editor, its `Y.Text` and every peer's copy equal. A read-only editor makes no change, unless a labelled
 * action asks for one in Review mode, and any change is of whole characters. CodeMirror itself turns CR into a line break.
 */
const soundChanges = EditorState.transactionFilter.of((transaction) => {
  if (!isOwnChange(transaction)) return transaction
  const { doc, readOnly } = transaction.startState
  if (readOnly && (!isRequested(transaction) || propsOf(transaction.startState).readOnly)) return []
  if (overfills(transaction))
    return { effects: notify(`Nothing was added: a plan can hold ${limits.planBytes / 2 ** 20} MB at most.`) }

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

/** A dropped file is for the window to open. CodeMirror would paste its contents into the plan. */
const noDroppedFiles = EditorView.domEventHandlers({
  drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length),
})

export const inputGuard = [soundChanges, noDroppedFiles]
