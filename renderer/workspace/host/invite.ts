import { nanoid } from 'nanoid'
import { create } from 'zustand'
import { parseInvite } from '#shared/protocol/invite-link'

/** Present when this page is a guest's. The app passes the link on, and a browser is at it. */
export const invite = parseInvite(new URLSearchParams(location.hash.slice(1)).get('invite') ?? location.href)

const keyOf = (name: string) => `invite/${invite?.secret}/${name}`

/** What follows `prefix` in each name that is kept for this invite. */
export const keptUnder = (prefix: string) =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(keyOf(prefix)))
    .map((key) => key.slice(keyOf(prefix).length))

/** What a guest's browser keeps for this invite, as JSON. */
export function kept<Value>(name: string) {
  const key = keyOf(name)
  return {
    get: () => (JSON.parse(localStorage.getItem(key) ?? 'null') as Value | null) ?? undefined,
    set: (value: Value) => localStorage.setItem(key, JSON.stringify(value)),
  }
}

interface Guest {
  name: string
  identity: string
}

/** Absent until they have given their name. */
export const useGuest = create<{ guest?: Guest }>(() => ({ guest: invite && kept<Guest>('guest').get() }))

export function joinAs(name: string): void {
  const guest = { name, identity: nanoid() }
  kept<Guest>('guest').set(guest)
  useGuest.setState({ guest })
}

export const named = () =>
  new Promise<Guest>((resolve) => {
    const check = ({ guest } = useGuest.getState()) => guest && resolve(guest)
    useGuest.subscribe(check)
    check()
  })
