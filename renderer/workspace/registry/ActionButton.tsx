import type { ComponentProps } from 'react'
import { Button } from '../../ui/Button'
import { keyForReaders, keyLabel } from '../../ui/keys'
import { useApp } from '../store'
import { actionById, isAvailable } from './registry'

/** A button for a registered action. It is absent while the action is not available. */
export function ActionButton({ action: id, ...rest }: { action: string } & ComponentProps<typeof Button>) {
  const action = actionById(id)
  // Most actions depend on the role, the project or the open plan. For anything else, the parent must draw again.
  const available = useApp(() => isAvailable(action))
  return (
    available && (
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
