import { useRef } from 'react'
import type { Mode } from '../editor/contract'
import { Choice } from '../ui/Choice'
import { keyLabel } from '../ui/keys'
import { setMode, useMode } from '../workspace/mode'
import { useMay } from '../workspace/store'

export const modeKeys = { edit: 'Alt+M', source: 'Alt+R' }

const options: { value: Mode; label: string; hint: string }[] = [
  { value: 'review', label: 'Review', hint: 'Read, comment and suggest. Typing never changes the plan' },
  {
    value: 'edit',
    label: 'Edit',
    hint: `Typing and the step list change the plan (${keyLabel(modeKeys.edit)})`,
  },
  { value: 'source', label: 'Source', hint: `The file’s plain text (${keyLabel(modeKeys.source)})` },
]

export function ModeSwitch() {
  const edits = useMay('edit')
  const keyboardOwner = useRef<Element>(null)
  // A click leaves the keyboard where it was, so that work in the text or the list goes on.
  function choose(mode: Mode) {
    setMode(mode)
    if (keyboardOwner.current instanceof HTMLElement) keyboardOwner.current.focus({ preventScroll: true })
  }
  return (
    <div
      role="presentation"
      onPointerDown={() => (keyboardOwner.current = document.activeElement)}
      onKeyDown={() => (keyboardOwner.current = null)}
    >
      <Choice
        label="Mode"
        value={useMode()}
        options={options.filter(({ value }) => edits || value !== 'edit')}
        onChange={choose}
      />
    </div>
  )
}
