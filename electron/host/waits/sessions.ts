import type { Store } from '../store/database'
import { versionsOf } from '../store/versions'
import type { StoredWait } from './stored-wait'

type Sender = Pick<StoredWait, 'agent' | 'session'>
type Submitted = Sender & Pick<StoredWait, 'plan' | 'since'>

/** Commands typed by hand have no session, and cannot be told apart. */
export const sameSender = (a: Sender, b: Sender) => a.agent === b.agent && a.session === b.session

/**
 * Whether `later` submitted a plan that was written over the one that `earlier` submitted. However alike the two
 * are, a verdict on the file is then not `earlier`'s. An editor that is opened on a plan submits none of its own.
 */
export const overwrote = (store: Store, later: Submitted, earlier: Submitted) =>
  later.plan === earlier.plan &&
  later.agent !== 'editor' &&
  versionsOf(store, later.plan).some(
    ({ cause, at }) => (cause === 'outside' || cause === 'opened') && earlier.since < at && at <= later.since,
  )

export const overwritten = (path: string) =>
  `${path} was changed and then submitted by another session or command, so this session's plan is no longer there and gets no verdict. It can be submitted again from a file of another name.`
