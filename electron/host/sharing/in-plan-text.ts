import type * as Y from 'yjs'
import type { Thread } from '#shared/review/model'
import type { Store } from '../store/database'
import { threadForGuests } from './for-guests'
import { storedInvites } from './invites'
import { requoted } from './requote'

/** Gives a thread as it may be written into a plan's own text, which all of that plan's guests read. */
export function fitForPlanText(store: Store, plan: string, text: Y.Doc): (thread: Thread) => Thread {
  const invites = storedInvites(store)
    .all()
    .filter(({ plans }) => plans.includes(plan))
  if (invites.length === 0) return (thread) => thread
  const withheld = new Set(invites.flatMap(({ beginnings }) => beginnings?.[plan]?.withheld.threads ?? []))
  return (thread) => threadForGuests(withheld.has(thread.id) ? requoted(text, thread) : thread, [])
}
