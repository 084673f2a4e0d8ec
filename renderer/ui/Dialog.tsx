import { Dialog as Base } from '@base-ui/react/dialog'
import { X } from 'lucide-react'
import { useLayoutEffect, useRef, useState, type ReactNode } from 'react'
import { Button } from './Button'
import { keyboardOwner } from './hold-keys'

interface DialogProps {
  title: string
  onClose(): void
  wide?: boolean
  footer?: ReactNode
  /** Hears every key first, even after the control that had the focus is gone. */
  onKeyDown?(event: KeyboardEvent): void
  children: ReactNode
}

/** Open for as long as it is mounted. The focus starts on its first field, and then goes back to where it was. */
export function Dialog({ title, onClose, wide, footer, onKeyDown, children }: DialogProps) {
  const body = useRef<HTMLDivElement>(null)
  const [opener] = useState(keyboardOwner)
  const [list] = useState(opener?.closest('.card-list'))
  // An ordinary effect runs after the paint, and a key pressed in between would act on what was shown before.
  useLayoutEffect(() => {
    if (!onKeyDown) return undefined
    addEventListener('keydown', onKeyDown, true)
    return () => removeEventListener('keydown', onKeyDown, true)
  }, [onKeyDown])
  return (
    <Base.Root open onOpenChange={onClose} disablePointerDismissal={!!footer}>
      <Base.Portal>
        <Base.Backdrop className="backdrop" />
        <Base.Popup
          className={`dialog ${wide ? 'wide' : ''}`}
          initialFocus={() =>
            body.current?.querySelector<HTMLElement>('input:checked, textarea') ?? body.current
          }
          // The dialog may have selected another row of the list that it came from.
          finalFocus={() =>
            list?.querySelector<HTMLElement>('[data-entry]') ?? (opener instanceof HTMLElement && opener)
          }
        >
          <header>
            <Base.Title>{title}</Base.Title>
            <Button look="quiet" icon={X} title="Close" onClick={onClose} />
          </header>
          <div ref={body} className="dialog-body" tabIndex={footer ? -1 : 0}>
            {children}
          </div>
          {footer && <footer>{footer}</footer>}
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  )
}
