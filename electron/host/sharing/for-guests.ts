import type * as Y from 'yjs'
import { feedbackText } from '#shared/review/feedback/feedback-text'
import type { Cited, Round, Thread, Waiver } from '#shared/review/model'

/** The owner's findings come from the whole project, so their messages may name or quote a file that is not shared. */
const isPrivate = (thread?: Thread) => !!thread?.diagnostic && thread.author.role === 'owner'

export const threadForGuests = (thread: Thread): Thread =>
  isPrivate(thread)
    ? { ...thread, body: '', diagnostic: thread.diagnostic && { ...thread.diagnostic, key: undefined } }
    : thread

const withoutMessage = <Finding extends Cited>(cited: Finding): Finding => ({ ...cited, message: undefined })

/** A finding's key is a hash of its subject, which may come from a file that is not shared, and against which a guest could try guesses. */
export const waiverForGuests = (waiver: Waiver): Waiver => ({
  ...withoutMessage(waiver),
  key: `${waiver.rule}:${waiver.at}:${waiver.line}`,
})

export function roundForGuests(round: Round, threads: Y.Map<Thread>): Round {
  const items = round.details.items.map((item) =>
    isPrivate(threads.get(item.thread)) ? { ...item, body: '' } : item,
  )
  const override = round.override && {
    ...round.override,
    blockers: round.override.blockers.map(withoutMessage),
  }
  const details = { ...round.details, items }
  return {
    ...round,
    details,
    feedback: feedbackText(details),
    override,
    waivers: round.waivers.map(waiverForGuests),
  }
}
