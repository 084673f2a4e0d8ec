import type { EditorState } from '@codemirror/state'
import { keyLabel } from '../../ui/keys'
import { propsOf } from '../props'

/** Why typing does nothing here, and what the person can do. */
export function whyReadOnly(state: EditorState) {
  const { readOnly, onAnnotate } = propsOf(state)
  const comment = onAnnotate ? ' Select text and type to comment.' : ''
  return readOnly
    ? `You cannot edit this plan.${comment}`
    : `Review mode leaves the plan as it is. Press ${keyLabel('Alt+M')} to edit.${comment}`
}
