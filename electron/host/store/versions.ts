import { normalise } from '#shared/plan/text'
import { Refusal } from '#shared/protocol/refusal'
import type { Version } from '#shared/review/model'
import { sha256 } from '../../system/sha256'
import { pack, type Store } from './database'

/** How many entries of each kind but `round` a plan keeps. Rounds are all kept. */
const keptVersions = 100

function addSource(store: Store, plan: string, source: string) {
  const hash = sha256(source)
  if (store.all('SELECT 1 FROM sources WHERE plan = ? AND hash = ?', plan, hash).length === 0)
    store.run('INSERT INTO sources VALUES (?, ?, ?)', plan, hash, pack(source))
  return hash
}

/** Adds to a plan's history. `source` is the file's characters, with its own line ends and byte order mark. */
export function addVersion(store: Store, plan: string, cause: Version['cause'], source: string): number {
  return store.transaction(() => {
    const hash = addSource(store, plan, source)
    const id = store.run(
      'INSERT INTO versions (plan, at, cause, text_hash, source_hash) VALUES (?, ?, ?, ?, ?)',
      plan,
      Date.now(),
      cause,
      sha256(normalise(source)),
      hash,
    )
    if (cause !== 'round') prune(store, plan, cause)
    return id
  })
}

/** Each cause is counted by itself, so that an agent's many writes never push out a person's replaced words. */
function prune(store: Store, plan: string, cause: Version['cause']) {
  store.run(
    `DELETE FROM versions WHERE id IN
       (SELECT id FROM versions WHERE plan = ? AND cause = ? ORDER BY id DESC LIMIT -1 OFFSET ?)`,
    plan,
    cause,
    keptVersions,
  )
  dropUnusedSources(store, plan)
}

export function deleteVersion(store: Store, plan: string, id: number): void {
  store.run('DELETE FROM versions WHERE plan = ? AND id = ?', plan, id)
  dropUnusedSources(store, plan)
}

/** The entry keeps the hash of the text that it had, which its round was about. */
export function replaceSource(store: Store, plan: string, id: number, source: string): void {
  store.run(
    'UPDATE versions SET source_hash = ? WHERE plan = ? AND id = ?',
    addSource(store, plan, source),
    plan,
    id,
  )
  dropUnusedSources(store, plan)
}

function dropUnusedSources(store: Store, plan: string) {
  store.run(
    'DELETE FROM sources WHERE plan = ? AND hash NOT IN (SELECT source_hash FROM versions WHERE plan = ?)',
    plan,
    plan,
  )
}

/** The id of an entry that holds `source`, which is about to be replaced. What another program just wrote has one. */
export function keepReplaced(store: Store, plan: string, source: string): number {
  const [latest] = store.all<{ id: number; hash: string }>(
    'SELECT id, source_hash AS hash FROM versions WHERE plan = ? ORDER BY id DESC LIMIT 1',
    plan,
  )
  return latest?.hash === sha256(source) ? latest.id : addVersion(store, plan, 'replaced', source)
}

/** The oldest first. */
export const versionsOf = (store: Store, plan: string) =>
  store.all<Version>(
    'SELECT id, at, cause, text_hash AS textHash FROM versions WHERE plan = ? ORDER BY id',
    plan,
  )

export function versionSource(store: Store, plan: string, id: number): string {
  const [row] = store.all<{ data: ArrayBuffer }>(
    `SELECT data FROM versions JOIN sources ON sources.plan = versions.plan AND hash = source_hash
     WHERE versions.plan = ? AND id = ?`,
    plan,
    id,
  )
  if (!row) throw new Refusal('That version is not in this plan’s history.')
  return store.unpack(row.data).toString()
}
