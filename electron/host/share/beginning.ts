import * as Y from 'yjs'
import type { FileStatus } from '#shared/protocol/plans'
import { textOf } from '#shared/review/documents'
import type { Review, Thread, Version } from '#shared/review/model'
import { sha256 } from '../sha256'
import type { Store } from '../store/database'
import { versionsOf } from '../store/versions'
import { quotesAlike, requoted, standsIn } from './requote'

/**
 * Where an invite begins in one plan. Its guests get the plan as it stood then and all that came later, but nothing
 * that could hold text deleted before.
 */
export interface Beginning {
  at: number
  /** The id of the first entry of the history that they may read. */
  version: number
  /** The file lacked some edits, so what another program writes on top of it may hold text that they deleted. */
  unsaved: boolean
  /** How many rounds there had been. */
  rounds: number
  /** What was there already and is not for them: threads by id, waivers and stances by their `at`. */
  withheld: { threads: string[]; waivers: number[]; stances: number[] }
}

interface Present {
  id: string
  doc: Y.Doc
  review: Review
  status: FileStatus
}

export function beginningOf(store: Store, { id, doc, review, status }: Present): Beginning {
  const text = textOf(doc).toJSON()
  const textHash = sha256(text)
  const stands = standsIn({ text })
  const latest = versionsOf(store, id).at(-1)
  // A thread that went to the agent belongs to its round, and the agent may have written its words into the plan.
  const sent = new Set(review.rounds.flatMap(({ threads }) => threads))
  const isCurrent = (thread: Thread) =>
    thread.state === 'open' && !sent.has(thread.id) && quotesAlike(thread, requoted(doc, thread))
  return {
    at: Date.now(),
    version: latest?.textHash === textHash ? latest.id : (latest?.id ?? 0) + 1,
    unsaved: status.state !== 'saved',
    rounds: review.rounds.length,
    withheld: {
      threads: review.threads.filter((thread) => !isCurrent(thread)).map((thread) => thread.id),
      waivers: review.waivers.filter(({ quote }) => !stands(quote)).map(({ at }) => at),
      stances: review.stances.filter((stance) => stance.textHash !== textHash).map(({ at }) => at),
    },
  }
}

/** Yjs keeps the characters that an undo manager could bring back, even once it is destroyed, and sends them to all. */
export function eraseDeletedText(doc: Y.Doc): void {
  for (let item = textOf(doc)._start; item; item = item.right) item.keep = false
  Y.tryGc(Y.createDeleteSetFromStructStore(doc.store), doc.store, doc.gcFilter)
}

/** With no beginning, everything is shared. */
export const sharesVersion = (
  beginning: Beginning | undefined,
  { id, cause }: Pick<Version, 'id' | 'cause'>,
) => !beginning || (id >= beginning.version && !(beginning.unsaved && cause === 'outside'))

/** Why a save failed may name a path, which is for no guest. */
export function statusForGuests({ state, setAside, outside }: FileStatus, beginning?: Beginning): FileStatus {
  return {
    state,
    setAside: setAside.filter(({ at }) => !beginning || at > beginning.at),
    outside:
      outside && sharesVersion(beginning, { id: outside.before, cause: 'outside' }) ? outside : undefined,
  }
}
