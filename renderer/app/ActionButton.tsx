import type { ComponentProps } from 'react'
import { Button } from '../ui/Button'
import { keyForReaders, keyLabel } from '../ui/keys'
import { actionById, isAvailable } from './actions'

/** A button for a row of the table of actions. It is absent where the action is not available. */
export function ActionButton({ action: id, ...rest }: { action: string } & ComponentProps<typeof Button>) {
  const action = actionById(id)
  return (
    isAvailable(action) && (
      <Button
        title={action.key ? `${action.title} (${keyLabel(action.key)})` : action.title}
        aria-label={rest.children ? undefined : action.title}
        aria-keyshortcuts={action.key && keyForReaders(action.key)}
        onClick={() => void action.run()}
        {...rest}
      />
    )
  )
}
