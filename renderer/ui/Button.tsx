import type { LucideIcon } from 'lucide-react'
import type { ComponentProps } from 'react'
import { keyForReaders, keyLabel } from './keys'

export const Key = ({ name }: { name: string }) => <kbd>{keyLabel(name)}</kbd>

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'plain' | 'primary' | 'quiet' | 'link'
  icon?: LucideIcon
  /** A key that does the same, shown on the button. */
  shortcut?: string
}

/** With only an icon, give it a `title`, which also names it. */
export function Button({
  look = 'plain',
  icon: Icon,
  shortcut,
  children,
  className = '',
  ...rest
}: ButtonProps) {
  return (
    <button
      type="button"
      className={`button ${look} ${children ? '' : 'icon-only'} ${className}`}
      aria-label={children ? undefined : rest.title}
      aria-keyshortcuts={shortcut && keyForReaders(shortcut)}
      {...rest}
    >
      {Icon && <Icon size={14} aria-hidden />}
      {children}
      {shortcut && <kbd aria-hidden>{keyLabel(shortcut)}</kbd>}
    </button>
  )
}
