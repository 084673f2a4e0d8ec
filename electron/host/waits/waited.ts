import type { Store } from '../store/database'
import { records } from '../store/records'
import { versionsOf } from '../store/versions'

/** Spans kept for each plan: more than the outside writes that its history keeps, which are what they explain. */
const keptSpans = 200

/** When agents were waiting on each plan. It outlives the waits, which leave the queue. */
export function waitedSpans(store: Store) {
  const stored = records(store, 'waited')
  const spansOf = (plan: string) => stored.get(plan) ?? []

  function end(plan: string, wait: string, to: number) {
    const spans = spansOf(plan)
    const span = spans.find((each) => each.wait === wait)
    if (!span || (span.to ?? Infinity) <= to) return
    span.to = to
    stored.set(plan, spans)
  }

  return {
    /** A wait that comes back after a restart has the same id, and its agent has waited all along. */
    begin(plan: string, wait: string, from: number): void {
      const others = spansOf(plan).filter((each) => each.wait !== wait)
      stored.set(plan, [...others, { wait, from }].slice(-keptSpans))
    },

    /** Ending a span twice keeps the earlier time. */
    end: (plan: string, wait: string, to: number) => store.attempt(() => end(plan, wait, to)),

    /** For a wait during which an agent turns out to have written the file. */
    drop: (plan: string, wait: string) => store.attempt(() => end(plan, wait, 0)),

    /** For a span that a killed host left open. That host's last entry in the history is the last that is known. */
    endAbandoned: (plan: string, wait: string) =>
      store.attempt(() => {
        const span = spansOf(plan).find((each) => each.wait === wait)
        if (span && span.to === undefined) end(plan, wait, versionsOf(store, plan).at(-1)?.at ?? span.from)
      }),

    /** `isWaiting` guards against a span whose end could not be stored. */
    covers: (plan: string, time: number, isWaiting: (wait: string) => boolean) =>
      spansOf(plan).some(
        ({ wait, from, to }) => from < time && (to === undefined ? isWaiting(wait) : time <= to),
      ),
  }
}
