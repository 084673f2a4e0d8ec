import type { EditorState, Transaction } from '@codemirror/state'
import type { TextChange } from '#shared/plan/text'
import { propsOf } from '../props'

export const isEditing = (state: EditorState) => !state.readOnly && propsOf(state).mode === 'edit'

/** The one change that a key, a cut or a paste makes. An input method owns its text until it is done. */
export function keyedChange(transaction: Transaction): TextChange | undefined {
  const is = (event: string) => transaction.isUserEvent(event)
  if (!is('delete') && (!is('input') || is('input.type.compose') || is('input.replace'))) return undefined
  const changes: TextChange[] = []
  transaction.changes.iterChanges((from, to, _from, _to, text) =>
    changes.push({ from, to, insert: text.toString() }),
  )
  return changes.length === 1 ? changes[0] : undefined
}
