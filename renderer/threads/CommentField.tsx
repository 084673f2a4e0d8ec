import { X } from 'lucide-react'
import { type SyntheticEvent, useEffect, useRef } from 'react'
import { joinScreenshots, splitScreenshots } from '#shared/review/screenshots'
import { Button } from '../ui/Button'
import { TextField, type TextFieldProps } from '../ui/TextField'
import { usePlanStore } from '../workspace/plan/shown'
import { addScreenshots } from './screenshots/pictures'
import { Screenshot } from './screenshots/Screenshot'

type CommentFieldProps = Omit<TextFieldProps, 'onChange'> & { onChange(body: string): void }

/** The field for a comment, a reason or a reply. Its screenshots are part of `value`, and show below the words. */
export function CommentField({ value, onChange, ...field }: CommentFieldProps) {
  const store = usePlanStore()
  const { words, screenshots } = splitScreenshots(value)
  const remove = (name: string) =>
    onChange(
      joinScreenshots(
        words,
        screenshots.filter((each) => each !== name),
      ),
    )
  // A refusal comes later, when more may have been typed or the field may be gone.
  const removeNow = useRef<typeof remove>(undefined)
  useEffect(() => {
    removeNow.current = remove
    return () => void (removeNow.current = undefined)
  })

  function take(event: SyntheticEvent, { files }: DataTransfer) {
    if (files.length === 0) return
    event.preventDefault()
    const added = addScreenshots(store, [...files], (name) => removeNow.current?.(name))
    onChange(joinScreenshots(words, [...screenshots, ...added]))
  }
  return (
    <>
      <TextField
        {...field}
        data-takes-files
        value={words}
        onChange={(next) => onChange(joinScreenshots(next, screenshots))}
        // Cells copied from a spreadsheet come with a picture of themselves.
        onPaste={(event) => {
          const { types } = event.clipboardData
          if (!types.includes('text/plain') || !types.includes('text/html')) take(event, event.clipboardData)
        }}
        onDragOver={(event) => event.dataTransfer.types.includes('Files') && event.preventDefault()}
        onDrop={(event) => take(event, event.dataTransfer)}
      />
      {screenshots.length > 0 && (
        <ul className="screenshots" aria-label="Screenshots">
          {screenshots.map((name) => (
            <li key={name}>
              <Screenshot name={name} />
              <Button look="quiet" icon={X} title="Remove the screenshot" onClick={() => remove(name)} />
            </li>
          ))}
        </ul>
      )}
    </>
  )
}
