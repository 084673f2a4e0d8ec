import { createPortal } from 'react-dom'
import { create } from 'zustand'
import { messageOf } from '#shared/protocol/refusal'
import { Banner } from './Banner'

interface Toast {
  text: string
  tone: 'neutral' | 'blocker'
}

const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }))

const remove = (toast: Toast) =>
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((each) => each !== toast) }))

function add(toast: Toast, ms: number) {
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter(({ text, tone }) => tone === 'blocker' && text !== toast.text), toast].slice(
      -3,
    ),
  }))
  setTimeout(remove, ms, toast)
}

/** Says that something was done, until the next toast comes. */
export const tell = (text: string) => add({ text, tone: 'neutral' }, 4000)

/** Says why something was not done. */
export const complain = (error: unknown) => add({ text: messageOf(error), tone: 'blocker' }, 12_000)

export function Toasts() {
  const toasts = useToasts((state) => state.toasts)
  // Outside the root, so that a dialog's backdrop does not dim them.
  return createPortal(
    <div className="toasts" aria-live="polite">
      {toasts.map((toast) => (
        <Banner key={toast.text} tone={toast.tone} onDismiss={() => remove(toast)}>
          {toast.text}
        </Banner>
      ))}
    </div>,
    document.body,
  )
}
