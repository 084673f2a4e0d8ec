import { useEffect, useMemo, useState } from 'react'
import { parseOptions, parsePlan } from '#shared/plan/parse'
import { hashText } from '#shared/review/text/hash'
import type { Thread } from '#shared/review/model'
import { tryRequests } from '#shared/review/requests/requests'
import { applyThread } from '../threads/threads'
import { complain } from '../ui/toasts'
import { openSession } from '../workspace/plan/session'
import { shown, usePlan } from '../workspace/plan/shown'

async function readHash(plan: string) {
  const session = await openSession(plan)
  const { text } = session.store.getState().parse()
  session.release()
  return { plan, seen: hashText(text) }
}

/**
 * The hashes of the texts that the user has seen, which a verdict names: the open plan's from when the dialog opened,
 * and those of `others` from when they were included. Only a request applied through `apply` updates a hash.
 */
export function useSeen(others: string[]) {
  const id = usePlan((plan) => plan.id)
  const [own, setOwn] = useState(shown().plan.text)
  const [rest, setRest] = useState<{ wanted: string; plans: { plan: string; seen: string }[] }>({
    wanted: '',
    plans: [],
  })
  const wanted = others.join(' ')
  useEffect(() => {
    let current = true
    Promise.all(wanted.split(' ').filter(Boolean).map(readHash)).then(
      (plans) => current && setRest({ wanted, plans }),
      complain,
    )
    return () => void (current = false)
  }, [wanted])
  const seen = useMemo(() => hashText(own), [own])
  return {
    plans: rest.wanted === wanted ? [{ plan: id, seen }, ...rest.plans] : undefined,
    async apply(thread: Thread) {
      const state = shown()
      const present = { doc: state.rooms.text.doc, plan: state.parse() }
      const { text } = tryRequests(present, [thread], (each) =>
        parsePlan(each, parseOptions(state.entry, state.review.level)),
      ).plan
      if ((await applyThread(thread)) && present.plan.text === own) setOwn(text)
    },
  }
}
