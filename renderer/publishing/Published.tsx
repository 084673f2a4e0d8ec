import { useEffect, useState } from 'react'
import { visible } from '#shared/review/text/visible'
import { Banner } from '../ui/Banner'
import { ask } from '../workspace/host/ask'
import { usePlan } from '../workspace/plan/shown'
import './publishing.css'

/** Names the review files that count for nothing, and marks the others as read. */
export function Published() {
  const plan = usePlan(({ id }) => id)
  const { unread = 0, uncounted = [], failure } = usePlan(({ entry }) => entry.published) ?? {}
  const [dismissed, dismiss] = useState('')
  useEffect(() => {
    if (unread > 0) void ask('publish.read', { plan })
  }, [plan, unread])

  if (failure) return <Banner tone="warning">Published reviews cannot be read. {failure}</Banner>
  if (uncounted.length === 0 || uncounted.join() === dismissed) return null
  return (
    <Banner tone="warning" onDismiss={() => dismiss(uncounted.join())}>
      <details className="uncounted">
        <summary>
          <b>Unverified.</b>{' '}
          {uncounted.length === 1 ? 'A published review counts' : 'Some published reviews count'} for nothing.
        </summary>
        <ul>
          {uncounted.map((line) => (
            <li key={line}>{visible(line)}</li>
          ))}
        </ul>
      </details>
    </Banner>
  )
}
