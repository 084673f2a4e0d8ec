import { normalise } from '#shared/plan/text'
import { describeRequest } from '#shared/review/describe'
import { lastFeedback } from '#shared/review/documents'
import type { Round, Thread } from '#shared/review/model'
import { proposesChange, type Reading } from '#shared/review/requests'
import { followUp, type Outcome } from '#shared/review/second-round'
import type { OpenPlan } from '../open-plan'
import type { Store } from '../store/database'
import { versionSource } from '../store/versions'
import { parseAs } from './reading'

/** The open threads, sorted by what the agent has done about them. */
export interface Agenda {
  /** What a verdict carries. */
  pending: Thread[]
  /** Requests and diagnostics that the last round carried, and that led to a change. */
  done: Thread[]
  /** The last round that told the agent anything, and the outcome of each thread that it carried. */
  last?: Round
  outcomes: Map<string, Outcome>
}

export function agendaOf(store: Store, plan: OpenPlan, present: Reading, open: Thread[]): Agenda {
  const last = lastFeedback(plan.review)
  const sent = new Set(last?.threads)
  const carried = open.filter(({ id, renewed = 0 }) => last && sent.has(id) && renewed <= last.number)
  if (!last || !carried.length) return { pending: open, done: [], outcomes: new Map() }

  const snapshot = parseAs(plan, normalise(versionSource(store, plan.id, last.version)))
  const { outcomes } = followUp(present.doc, snapshot, present.plan, carried)
  const agenda: Agenda = { pending: [], done: [], last, outcomes }
  for (const thread of open) {
    const answered = (outcomes.get(thread.id) ?? 'untouched') !== 'untouched'
    if (!answered || !(proposesChange(thread) || thread.diagnostic)) agenda.pending.push(thread)
    // What was said about the change since must still reach the agent.
    else if (thread.replies.some(({ at }) => at > last.at)) agenda.pending.push(asComment(thread))
    else agenda.done.push(thread)
  }
  return agenda
}

const asComment = (thread: Thread): Thread => ({
  ...thread,
  request: undefined,
  body: thread.body || describeRequest(thread),
})
