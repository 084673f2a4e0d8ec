import { Autocomplete } from '@base-ui/react/autocomplete'
import { useRef, useState, type KeyboardEvent } from 'react'
import { isKey } from '../ui/keys'
import { TextField, type TextFieldProps } from '../ui/TextField'

export interface Completion {
  /** What choosing it adds to the end of the text. */
  insert: string
  label: string
  help: string
}

export interface CompletingFieldProps extends TextFieldProps {
  offered: Completion[]
}

/** The arrow keys go through `offered`, and Enter takes the one they reached. Tab takes that one, or else the first. */
export function CompletingField({ offered, ...field }: CompletingFieldProps) {
  const element = useRef<HTMLInputElement>(null)
  const [picked, setPicked] = useState<string>()
  const reached = offered.find(({ label }) => label === picked)
  const choice = reached ?? (field.value ? offered[0] : undefined)

  // Inserted as if it were typed, which makes Base UI clear its highlight.
  function complete({ insert }: Completion) {
    element.current?.setSelectionRange(field.value.length, field.value.length)
    document.execCommand('insertText', false, insert)
  }

  function press(event: KeyboardEvent<HTMLTextAreaElement>, navigate?: (event: KeyboardEvent) => void) {
    const pressed = (key: string) => isKey(event.nativeEvent, key)
    if (choice && (pressed('Tab') || (reached && pressed('Enter')))) {
      event.preventDefault()
      complete(choice)
    }
    // Base UI gets no other key: it treats a field as one line, and would take Home and End.
    else if (offered.length > 0 && (pressed('ArrowDown') || pressed('ArrowUp'))) navigate?.(event)
    else field.onKeyDown?.(event)
  }

  return (
    <Autocomplete.Root
      inline
      open
      mode="none"
      highlightItemOnHover={false}
      items={offered.map(({ label }) => label)}
      value={field.value}
      onItemHighlighted={(label) => setPicked(label)}
    >
      {offered.length > 0 && (
        <Autocomplete.List className="completions" aria-label="Completions">
          {offered.map((completion) => (
            <Autocomplete.Item
              key={completion.label}
              value={completion.label}
              aria-selected={completion === choice}
              onClick={(event) => {
                event.preventBaseUIHandler()
                complete(completion)
              }}
            >
              <code>{completion.label}</code> <span className="muted one-line">{completion.help}</span>
            </Autocomplete.Item>
          ))}
        </Autocomplete.List>
      )}
      <Autocomplete.Input
        ref={element}
        render={(base) => (
          // It stays a text box, since ARIA has no combobox of several lines.
          <TextField
            {...field}
            ref={base.ref}
            aria-controls={offered.length > 0 ? base['aria-controls'] : undefined}
            aria-activedescendant={reached && base['aria-activedescendant']}
            onKeyDown={(event) => press(event, base.onKeyDown)}
            onChange={(text, event) => {
              base.onChange?.(event)
              field.onChange(text, event)
            }}
          />
        )}
      />
    </Autocomplete.Root>
  )
}
