import { useEffect, useMemo, useState } from 'react'
import { hashText } from '#shared/review/hash'
import { openSession } from '../plans/session'
import { shown, usePlan } from '../plans/store'
import { complain } from '../ui/toasts'

async function readHash(plan: string) {
  const session = await openSession(plan)
  const { text } = session.store.getState().parse()
  session.release()
  return { plan, seen: hashText(text) }
}

/**
 * The texts that a verdict is about: the open plan's as it was when the dialog opened, and those of `others` as they
 * were when they were included. A later change counts only once `accept` is called.
 */
export function useSeen(others: string[]) {
  const id = usePlan((plan) => plan.id)
  const [own, setOwn] = useState(() => ({ text: shown().plan.text }))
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
  }, [wanted, own])
  const seen = useMemo(() => hashText(own.text), [own])
  return {
    plans: rest.wanted === wanted ? [{ plan: id, seen }, ...rest.plans] : undefined,
    accept: () => setOwn({ text: shown().parse().text }),
  }
}
