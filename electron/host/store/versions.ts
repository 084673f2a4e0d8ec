import { normalise } from '#shared/plan/text'
import { Refusal } from '#shared/protocol/refusal'
import type { Version } from '#shared/review/model'
import { sha256 } from '../sha256'
import type { Store } from './database'

/** Adds to a plan's history. `source` is the file's characters, with its own line ends and byte order mark. */
export const addVersion = (store: Store, plan: string, cause: Version['cause'], source: string): number =>
  store.run(
    'INSERT INTO versions (plan, at, cause, text_hash, source) VALUES (?, ?, ?, ?, ?)',
    plan,
    Date.now(),
    cause,
    sha256(normalise(source)),
    source,
  )

/** The oldest first. */
export const versionsOf = (store: Store, plan: string) =>
  store.all<Version>(
    'SELECT id, at, cause, text_hash AS textHash FROM versions WHERE plan = ? ORDER BY id',
    plan,
  )

export function versionSource(store: Store, plan: string, id: number): string {
  const [row] = store.all<{ source: string }>(
    'SELECT source FROM versions WHERE plan = ? AND id = ?',
    plan,
    id,
  )
  if (!row) throw new Refusal('That version is not in this plan’s history.')
  return row.source
}
