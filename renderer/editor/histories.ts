import type { Text } from '@codemirror/state'
import { UndoHistory } from '#shared/client/undo-history'
import type { TextChange } from '#shared/plan/text'
import { tell } from '../ui/toasts'

/** By the plan's id, so that a history outlives the plan's editor and its rooms. */
const histories = new Map<string, UndoHistory>()

export function historyOf(plan: string): UndoHistory {
  const history = histories.get(plan) ?? new UndoHistory()
  histories.set(plan, history)
  return history
}

const refusals = {
  undo: {
    nothing: 'There is nothing to undo.',
    overtaken: 'Nothing was undone: the text of that edit has changed since.',
  },
  redo: {
    nothing: 'There is nothing to redo.',
    overtaken: 'Nothing was redone: the text of that edit has changed since.',
  },
}

/** The changes that undo or redo this person's last edit of a plan. When there are none, it tells them why. */
export function travelIn(
  plan: string,
  direction: 'undo' | 'redo',
  text: Text | string,
): TextChange[] | undefined {
  const found = historyOf(plan).travel(direction, text)
  if (typeof found !== 'string') return found
  tell(refusals[direction][found])
  return undefined
}
