import { Toast } from '@base-ui/react/toast'
import { useEffect } from 'react'
import { Banner } from './Banner'
import { useWaitingMessages, type Message } from './toasts'

/** Messages of success share one toast, so each replaces the last. A repeated complaint replaces itself. */
const successId = 'success'

function Viewport() {
  const { toasts, add, close } = Toast.useToastManager<Message>()
  const waiting = useWaitingMessages()
  useEffect(() => {
    if (waiting.length === 0) return
    useWaitingMessages.setState((now) => now.filter((message) => !waiting.includes(message)), true)
    for (const data of waiting) {
      if (data.tone === 'blocker') close(successId)
      add({ id: data.tone === 'blocker' ? `complaint/${data.text}` : successId, timeout: data.ms, data })
    }
  }, [waiting, add, close])
  return (
    <Toast.Viewport className="toasts">
      {toasts.toReversed().map(
        (toast) =>
          toast.data && (
            // The banner has the role, `status` or `alert`. Base UI would make each toast a dialog and a tab stop.
            <Toast.Root
              key={toast.id}
              toast={toast}
              swipeDirection={[]}
              role={undefined}
              aria-modal={undefined}
              tabIndex={undefined}
            >
              <Banner tone={toast.data.tone} onDismiss={() => close(toast.id)}>
                {toast.data.text}
              </Banner>
            </Toast.Root>
          ),
      )}
    </Toast.Viewport>
  )
}

export const ToastList = () => (
  <Toast.Provider limit={3}>
    <Viewport />
  </Toast.Provider>
)
