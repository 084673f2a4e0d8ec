import { useEffect, useState } from 'react'
import type { Reply, Thread } from '#shared/review/model'
import { isMine, selectThread } from '../threads/threads'
import { Avatar } from '../ui/Avatar'
import { Button } from '../ui/Button'
import { useTab } from '../workspace/layout'
import { shownStore } from '../workspace/plan/shown'

interface Remark {
  thread: string
  said: Reply
}

function latestOfOthers(threads: Thread[]): Remark | undefined {
  let latest: Remark | undefined
  for (const thread of threads) {
    const said = thread.replies.at(-1) ?? thread
    if (!isMine(said) && said.at > (latest?.said.at ?? 0)) latest = { thread: thread.id, said }
  }
  return latest
}

/** Offers, for a while, to jump to what someone else has just written. */
export function NewComment() {
  const [remark, setRemark] = useState<Remark>()
  useEffect(() => {
    const store = shownStore()
    let seen = latestOfOthers(store.getState().review.threads)?.said.at ?? 0
    return store.subscribe(({ review }, before) => {
      const latest = review !== before.review && latestOfOthers(review.threads)
      if (!latest || latest.said.at <= seen) return
      seen = latest.said.at
      setRemark(latest)
    })
  }, [])
  useEffect(() => {
    const timer = setTimeout(setRemark, 20_000, undefined)
    return () => clearTimeout(timer)
  }, [remark])

  function jump({ thread }: Remark) {
    useTab.setState('threads', true)
    selectThread(thread)
    setRemark(undefined)
  }
  return (
    <div className="new-comment" aria-live="polite">
      {remark && (
        <Button onClick={() => jump(remark)}>
          <Avatar person={remark.said.author} />
          New comment from {remark.said.author.name}
        </Button>
      )}
    </div>
  )
}
