import { normalise } from '#shared/plan/text'
import { diffText } from '#shared/review/diff'
import { sha256 } from '../sha256'
import { pack, type Store } from '../store/database'
import { versionSource, versionsOf } from '../store/versions'
import { applyPatches, patchesOf, type Patch } from './patches'

/** One change of a plan's file. Undoing the latest few gives the older texts that a writer may have read. */
export interface Write {
  at: number
  writer: 'people' | 'outside'
  patches: Patch[]
}

/** The file as it last stood on disk. */
export interface Base {
  text: string
  hash: string
  /** What another program last wrote. Its line ends and byte order mark are those of every save. */
  form: string
  /** How many saves must be replayed to get `text` from the store. */
  saves: number
}

const savesPerCheckpoint = 200
const keptWrites = 5000
const keptOutsideWrites = 20
const keptMs = 7 * 24 * 60 * 60 * 1000

export function baseFrom(source: string): Base {
  const text = normalise(source)
  return { text, hash: sha256(text), form: source, saves: 0 }
}

const patchesIn = (store: Store, data: ArrayBuffer) => JSON.parse(store.unpack(data).toString()) as Patch[]

/** The latest write whose whole text is stored: in the history if it came from outside, or else as its checkpoint. */
function latestWhole(store: Store, plan: string) {
  const [row] = store.all<{ id: number; checkpoint: ArrayBuffer | null }>(
    `SELECT id, checkpoint FROM writes WHERE plan = ? AND (writer = 'outside' OR checkpoint IS NOT NULL)
     ORDER BY id DESC LIMIT 1`,
    plan,
  )
  return row ?? { id: 0, checkpoint: null }
}

/** Nothing, for a plan that was never opened. */
export function loadBase(store: Store, plan: string): Base | undefined {
  const written = versionsOf(store, plan).findLast(({ cause }) => cause === 'opened' || cause === 'outside')
  if (!written) return undefined
  const form = versionSource(store, plan, written.id)
  const { id, checkpoint } = latestWhole(store, plan)
  const saves = store.all<{ data: ArrayBuffer }>(
    'SELECT data FROM writes WHERE plan = ? AND id > ? ORDER BY id',
    plan,
    id,
  )
  const text = saves.reduce(
    (earlier, { data }) => applyPatches(earlier, patchesIn(store, data)),
    checkpoint ? store.unpack(checkpoint).toString() : normalise(form),
  )
  return { text, hash: sha256(text), form, saves: saves.length }
}

/** The newest first. */
export const writesOf = (store: Store, plan: string): Write[] =>
  store
    .all<Omit<Write, 'patches'> & { data: ArrayBuffer }>(
      'SELECT at, writer, data FROM writes WHERE plan = ? AND at > ? ORDER BY id DESC',
      plan,
      Date.now() - keptMs,
    )
    .map(({ at, writer, data }) => ({ at, writer, patches: patchesIn(store, data) }))

/** Whether the file has held this text before. */
export const wasOnDisk = (store: Store, plan: string, hash: string) =>
  store.all(
    `SELECT 1 FROM writes WHERE plan = ?1 AND hash_before = ?2
     UNION ALL SELECT 1 FROM versions WHERE plan = ?1 AND text_hash = ?2 AND cause != 'replaced' LIMIT 1`,
    plan,
    hash,
  ).length > 0

/** Stores only what changed, and the whole text once in a while. Returns the new base. */
export function addSave(store: Store, plan: string, base: Base, text: string): Base {
  if (text === base.text) return base
  const saves = (base.saves + 1) % savesPerCheckpoint
  const patches = patchesOf(base.text, diffText(base.text, text))
  addWrite(store, plan, base, { writer: 'people', patches }, saves === 0 ? text : undefined)
  return { text, hash: sha256(text), form: base.form, saves }
}

/** An outside write's text must join the history in the same transaction. */
export function addWrite(
  store: Store,
  plan: string,
  before: Base,
  { writer, patches }: Omit<Write, 'at'>,
  checkpoint?: string,
): void {
  const whole = writer === 'outside' || checkpoint !== undefined
  if (whole) prune(store, plan)
  store.run(
    'INSERT INTO writes (plan, at, writer, hash_before, data, checkpoint) VALUES (?, ?, ?, ?, ?, ?)',
    plan,
    Date.now(),
    writer,
    before.hash,
    pack(JSON.stringify(patches)),
    checkpoint === undefined ? null : pack(checkpoint),
  )
}

/** Safe only just before a write whose whole text is stored, since loading needs nothing older than that. */
function prune(store: Store, plan: string) {
  store.run('UPDATE writes SET checkpoint = NULL WHERE plan = ? AND checkpoint IS NOT NULL', plan)
  store.run(
    `DELETE FROM writes WHERE plan = ?1 AND id <= (SELECT max(id) FROM (
       SELECT max(id) id FROM writes WHERE plan = ?1 AND at <= ?2
       UNION ALL SELECT * FROM (SELECT id FROM writes WHERE plan = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?3)
       UNION ALL SELECT * FROM
         (SELECT id FROM writes WHERE plan = ?1 AND writer = 'outside' ORDER BY id DESC LIMIT 1 OFFSET ?4)))`,
    plan,
    Date.now() - keptMs,
    keptWrites,
    keptOutsideWrites,
  )
}
