import { fromBase64, toBase64 } from 'lib0/buffer'
import * as Y from 'yjs'
import { inTextOrder, type TextChange } from '../plan/text'
import type { Review, Round, Stance, Thread, Version, Waiver } from './model'

/** A whole document, in a form that a command's answer can carry. */
export const stateOf = (doc: Y.Doc) => toBase64(Y.encodeStateAsUpdate(doc))

export function docFrom(state?: string): Y.Doc {
  const doc = new Y.Doc()
  if (state) Y.applyUpdate(doc, fromBase64(state))
  return doc
}

/** The one `Y.Text` of a text room. */
export const textOf = (doc: Y.Doc) => doc.getText('text')

/** The collections of a review room. Values are plain data, replaced whole. */
export const reviewMaps = (doc: Y.Doc) => ({
  threads: doc.getMap<Thread>('threads'),
  rounds: doc.getMap<Round>('rounds'),
  /** By finding key. */
  waivers: doc.getMap<Waiver>('waivers'),
  /** By person id. */
  stances: doc.getMap<Stance>('stances'),
  /** Holds `level`. */
  view: doc.getMap<string>('view'),
})

export function readReview(doc: Y.Doc): Review {
  const maps = reviewMaps(doc)
  return {
    threads: [...maps.threads.values()].sort((a, b) => a.at - b.at),
    rounds: [...maps.rounds.values()].sort((a, b) => a.number - b.number),
    waivers: [...maps.waivers.values()],
    stances: [...maps.stances.values()],
    level: maps.view.get('level'),
  }
}

/** The last round that told the agent anything. A cancelled turn carries nothing. */
export const lastFeedback = ({ rounds }: Review) => rounds.findLast(({ verdict }) => verdict !== 'cancel')

/** An objection stands until its author takes it back, or the plan that it was about is rejected. */
export function standingObjections({ stances, rounds }: Review): Stance[] {
  const rejectedAt = rounds.findLast(({ verdict }) => verdict === 'deny')?.at ?? 0
  return stances.filter(({ stance, at }) => stance === 'object' && at > rejectedAt)
}

/** A waiting agent writes nothing, so only a write made while none waited is taken for the agent's. */
export const isAgents = ({ cause, whileWaiting }: Version) =>
  cause === 'opened' || (cause === 'outside' && !whileWaiting)

/** Applies changes as one transaction. Without an origin, an undo manager would take them for typing. */
export function changeText(doc: Y.Doc, changes: readonly TextChange[], origin: unknown): void {
  let done = 0
  const delta = inTextOrder(changes).flatMap(({ from, to, insert }) => {
    const retain = from - done
    done = to
    return [
      ...(retain ? [{ retain }] : []),
      ...(to > from ? [{ delete: to - from }] : []),
      ...(insert ? [{ insert }] : []),
    ]
  })
  doc.transact(() => textOf(doc).applyDelta(delta), origin)
}
