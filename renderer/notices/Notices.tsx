import { create } from 'zustand'
import { Banner } from '../ui/Banner'
import { invite } from '../workspace/host/invite'
import { ActionButton } from '../workspace/registry/ActionButton'
import { useApp } from '../workspace/store'

const useDismissed = create<string[]>(() => [])

/** What is wrong with the connection, the host or the project. */
export function Notices() {
  const link = useApp((state) => state.link)
  const connectedOnce = useApp((state) => !!state.you)
  const notices = useApp((state) => state.notices)
  const problems = useApp((state) => state.project?.problems)
  const dismissed = useDismissed()
  return (
    <>
      {connectedOnce && link.kind === 'offline' && invite && (
        <Banner
          tone="warning"
          ways={
            <ActionButton action="unsent" look="link">
              Show unsent work
            </ActionButton>
          }
        >
          <b>Not connected.</b> The host may be away, or this invite may have ended. What you write stays in
          this browser, and is sent only if the connection comes back.
        </Banner>
      )}
      {connectedOnce && link.kind === 'offline' && !invite && (
        <Banner tone="warning">
          <b>Reconnecting…</b> {link.reason ?? 'The host is away.'} What you write is sent when it is back, so
          keep this window open.
        </Banner>
      )}
      {connectedOnce && link.kind === 'closed' && (
        <Banner
          tone="blocker"
          ways={
            <ActionButton action="plan.copy" look="link">
              Copy the text
            </ActionButton>
          }
        >
          <b>Disconnected.</b> {link.reason}
        </Banner>
      )}
      {[...new Set([...notices, ...(problems ?? [])])]
        .filter((text) => !dismissed.includes(text))
        .map((text) => (
          <Banner
            key={text}
            tone="warning"
            onDismiss={() => useDismissed.setState([...dismissed, text], true)}
          >
            {text}
          </Banner>
        ))}
    </>
  )
}
