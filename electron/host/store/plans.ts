import { sep } from 'node:path'
import { nanoid } from 'nanoid'
import * as v from 'valibot'
import { Refusal } from '#shared/protocol/refusal'
import type { Store } from './database'
import { parseStored } from './parse-stored'
import { verdict } from './record-shapes'

/** What the plan list needs of a review, so that listing loads no review. */
const standingSchema = v.object({
  rounds: v.number(),
  /** The latest verdict, and the bytes that it was about. */
  verdict: v.optional(verdict),
  fileHash: v.optional(v.string()),
  /** Finding keys. */
  waived: v.array(v.string()),
  level: v.optional(v.string()),
})

export type Standing = v.InferOutput<typeof standingSchema>

export interface PlanRow {
  id: string
  path: string
  /** The project that it is checked in. */
  root: string
  /** Its text is in the store, so its review outlasts its file. */
  kept: boolean
  standing: Standing
  /** When its file was first listed, or came back. */
  seenAt: number
  /** When its file was first missed, while it is missing. */
  goneAt: number | null
  /** What a kept plan's file would be known by under another name. */
  textHash: string | null
  identity: string | null
  /** When another plan took its path, until its own text returns. */
  parkedAt: number | null
  /** Someone has written in the plan or its review since the last verdict. */
  unsent: boolean
}

/** The tables whose rows each belong to one plan. */
export const tablesOfPlans = ['updates', 'versions', 'sources', 'writes']

/** A standing is derived from the review, and is written again at the review's next change. */
function readStanding(store: Store, path: string, stored: string | null): Standing {
  const parsed = stored ? parseStored(standingSchema, stored) : undefined
  if (parsed?.readable) return parsed.value
  if (parsed)
    store.notify(
      `The state of the review of ${path} could not be read (${parsed.problem}). Its threads and rounds are kept, but it is listed as a draft until its review next changes.`,
    )
  return { rounds: 0, waived: [] }
}

function select(store: Store, condition: string, ...values: string[]): PlanRow[] {
  type Stored = Omit<PlanRow, 'kept' | 'unsent' | 'standing'> & {
    kept: number
    unsent: number
    standing: string | null
  }
  const columns = `id, path, root, kept, standing, seen_at seenAt, gone_at goneAt, text_hash textHash, identity,
    parked_at parkedAt, unsent`
  return store.all<Stored>(`SELECT ${columns} FROM plans WHERE ${condition}`, ...values).map((row) => ({
    ...row,
    kept: row.kept === 1,
    unsent: row.unsent === 1,
    standing: readStanding(store, row.path, row.standing),
  }))
}

export const planById = (store: Store, id: string) => select(store, 'id = ?', id)[0]

/** For an id that a client sent, whose plan may have been forgotten since. */
export function requirePlan(store: Store, id: string): PlanRow {
  const row = planById(store, id)
  if (!row) throw new Refusal('That plan is no longer in the project.')
  return row
}

/** The plan that has the path now. */
export const planAt = (store: Store, path: string) => select(store, 'path = ? AND parked_at IS NULL', path)[0]

/** The most recently parked first. */
export const parkedAt = (store: Store, path: string) =>
  select(store, 'path = ? AND parked_at IS NOT NULL ORDER BY parked_at DESC', path)

/** Every review that a path has had, parked or not. */
export const keptAt = (store: Store, path: string) => select(store, 'path = ? AND kept = 1', path)

/** The bounds between which the paths inside a folder sort. */
function inside(folder: string) {
  const prefix = folder.endsWith(sep) ? folder : folder + sep
  return [prefix, `${prefix}\u{10FFFF}`]
}

/** The plans that are checked in a project, and those of the projects inside it. */
export const plansIn = (store: Store, root: string) =>
  select(store, '(root = ? OR (path > ? AND path < ?)) AND parked_at IS NULL', root, ...inside(root))

/** The kept plans, parked or not, of a file, a folder or a project. */
export const keptUnder = (store: Store, path: string) =>
  select(store, '(path = ? OR root = ? OR (path > ? AND path < ?)) AND kept = 1', path, path, ...inside(path))

/** Every project's. */
export const keptPlans = (store: Store) => select(store, 'kept = 1 AND parked_at IS NULL')

export function addPlan(store: Store, root: string, path: string): PlanRow {
  const [id, seenAt] = [nanoid(), Date.now()]
  store.run('INSERT INTO plans (id, path, root, seen_at) VALUES (?, ?, ?, ?)', id, path, root, seenAt)
  const standing = { rounds: 0, waived: [] }
  const unknown = { goneAt: null, textHash: null, identity: null, parkedAt: null }
  return { id, path, root, kept: false, unsent: false, standing, seenAt, ...unknown }
}

/** Stores where a plan's file is. A plan that was only listed at that path makes way. */
export function placePlan(store: Store, row: PlanRow): PlanRow {
  const { id, path, root, seenAt, goneAt } = row
  store.run('DELETE FROM plans WHERE path = ? AND kept = 0 AND id != ?', path, id)
  store.run(
    'UPDATE plans SET path = ?, root = ?, seen_at = ?, gone_at = ? WHERE id = ?',
    path,
    root,
    seenAt,
    goneAt,
    id,
  )
  return row
}

export function markKept(store: Store, id: string, textHash: string, identity: string | null): void {
  store.run('UPDATE plans SET kept = 1, text_hash = ?, identity = ? WHERE id = ?', textHash, identity, id)
}

/** Frees a plan's path. One that was only listed has nothing to keep. */
export function parkPlan(store: Store, id: string): void {
  store.run('DELETE FROM plans WHERE id = ? AND kept = 0', id)
  store.run('UPDATE plans SET parked_at = ? WHERE id = ?', Date.now(), id)
}

export function unparkPlan(store: Store, id: string): void {
  store.run('UPDATE plans SET parked_at = NULL, gone_at = NULL WHERE id = ?', id)
}

export function setUnsent(store: Store, id: string, unsent: boolean): void {
  store.run('UPDATE plans SET unsent = ?1 WHERE id = ?2 AND unsent != ?1', Number(unsent), id)
}

export function setStanding(store: Store, id: string, standing: Standing): void {
  store.run('UPDATE plans SET standing = ? WHERE id = ?', JSON.stringify(standing), id)
}
