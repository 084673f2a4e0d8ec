import { useId } from 'react'

interface ChoiceProps<Value> {
  label: string
  value: Value
  options: { value: Value; label: string; hint?: string }[]
  onChange(value: NoInfer<Value>): void
  /** `cards` shows each option's hint. */
  look?: 'segments' | 'cards'
}

/** One of a few, as native radio buttons. */
export function Choice<Value extends string>({
  label,
  value,
  options,
  onChange,
  look = 'segments',
}: ChoiceProps<Value>) {
  const name = useId()
  return (
    <div className={`choice ${look}`} role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.value} title={look === 'segments' ? option.hint : undefined}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          <span>{option.label}</span>
          {look === 'cards' && <small>{option.hint}</small>}
        </label>
      ))}
    </div>
  )
}
