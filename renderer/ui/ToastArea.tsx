import { useEffect, useState } from 'react'
import { createPortal } from 'react-dom'
import { Banner } from './Banner'
import { onDemand } from './on-demand'
import { useWaitingMessages } from './toasts'

/** An error must be seen even when no more code can be loaded. */
function LatestMessage() {
  const message = useWaitingMessages((waiting) => waiting.at(-1))
  return (
    <div className="toasts" aria-live="polite">
      {message && (
        <Banner tone={message.tone} onDismiss={() => useWaitingMessages.setState([], true)}>
          {message.text}
        </Banner>
      )}
    </div>
  )
}

const ToastList = onDemand(() => import('./ToastList').then((module) => module.ToastList), LatestMessage)

/** How long the toasts' code stays out of the way of start-up. */
const delayMs = 1000

export function ToastArea() {
  const [started, setStarted] = useState(false)
  useEffect(() => {
    const timer = setTimeout(setStarted, delayMs, true)
    return () => clearTimeout(timer)
  }, [])
  // Outside the root, so that a dialog's backdrop does not dim them.
  return createPortal(started ? <ToastList /> : <LatestMessage />, document.body)
}
