import * as v from 'valibot'
import { command, id, plan } from './define'

/** A review whose path another plan has taken. */
export interface ParkedReview {
  id: string
  title?: string
}

/** What the store has for one file. */
export interface StoredReviews {
  path: string
  /** The parked ones included. */
  reviews: number
  verdicts: number
}

/** Real paths of files or folders, which need not exist any more. */
const paths = v.array(v.string())

export const identityCommands = {
  /** The unfinished review that was last parked at this plan's path. */
  'parked.latest': command('owner', { plan }).returning<ParkedReview | undefined>(),
  /** The id of the plan that has this one's path now. */
  'parked.successor': command('owner', { plan }).returning<string>(),
  /** The review of a plan that is handed in with no wait: its own, or the parked one whose request for changes it answers. */
  'parked.answered': command('owner', { plan }).returning<string>(),
  /** "This is the same plan": the parked review takes the path back, with the text that is there now. */
  'parked.resume': command('owner', { plan, parked: id }).returning(),
  'forget.preview': command('owner', { paths }).returning<StoredReviews[]>(),
  /** Erases every review of these files. Returns the damaged stores that were set aside, which it cannot clean. */
  'forget.plans': command('owner', { paths }).returning<{ uncleaned: string[] }>(),
  /** Erases an entry of the history, and the words that only it had wherever the review quotes them. */
  'forget.version': command('owner', { plan, version: v.number() }).returning<{ uncleaned: string[] }>(),
}
