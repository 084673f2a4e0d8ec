import type { ChangeEvent, ComponentProps, KeyboardEvent } from 'react'
import { isComposing, isKey } from './keys'

export interface TextFieldProps extends Omit<ComponentProps<'textarea'>, 'onChange' | 'onSubmit' | 'value'> {
  label: string
  value: string
  onChange(value: string, event: ChangeEvent<HTMLTextAreaElement>): void
  /** On Mod+Enter, and on Enter too unless it is `multiline`. */
  onSubmit?(): void
  onCancel?(): void
  multiline?: boolean
}

/** The one text field. It grows with its text, and keys pressed while an input method composes go no further. */
export function TextField({
  label,
  onChange,
  onSubmit,
  onCancel,
  onKeyDown,
  multiline,
  className = '',
  ...rest
}: TextFieldProps) {
  function press(event: KeyboardEvent<HTMLTextAreaElement>) {
    const key = event.nativeEvent
    if (isComposing(key)) return event.stopPropagation()
    onKeyDown?.(event)
    if (event.defaultPrevented) return
    if (isKey(key, 'Mod+Enter') || (!multiline && isKey(key, 'Enter'))) {
      event.preventDefault()
      onSubmit?.()
    } else if (onCancel && isKey(key, 'Escape')) {
      event.stopPropagation()
      onCancel()
    }
  }
  return (
    <textarea
      className={`field ${multiline ? 'multiline' : ''} ${className}`}
      aria-label={label}
      rows={multiline ? 3 : 1}
      onChange={(event) => onChange(event.target.value, event)}
      onKeyDown={press}
      onFocus={({ target }) => {
        if (target.selectionEnd === 0) target.setSelectionRange(target.value.length, target.value.length)
      }}
      {...rest}
    />
  )
}
