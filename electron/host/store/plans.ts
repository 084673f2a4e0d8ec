import { sep } from 'node:path'
import { nanoid } from 'nanoid'
import type { Verdict } from '#shared/review/model'
import type { Store } from './database'

/** What the plan list needs of a review, so that listing loads no review. */
export interface Standing {
  rounds: number
  /** The latest verdict, and the bytes that it was about. */
  verdict?: Verdict
  fileHash?: string
  /** Finding keys. */
  waived: string[]
  level?: string
}

export interface PlanRow {
  id: string
  path: string
  /** The project that it is checked in. */
  root: string
  /** Its text is in the store, so it stays listed when its file is gone. */
  kept: boolean
  standing: Standing
  /** When its file was first listed, or came back. */
  seenAt: number
  /** When its file was first missed, while it is missing. */
  goneAt: number | null
  /** What a kept plan's file would be known by under another name. */
  textHash: string | null
  identity: string | null
}

function select(store: Store, condition: string, ...values: string[]): PlanRow[] {
  type Stored = Omit<PlanRow, 'kept' | 'standing'> & { kept: number; standing: string | null }
  const columns =
    'id, path, root, kept, standing, seen_at seenAt, gone_at goneAt, text_hash textHash, identity'
  return store.all<Stored>(`SELECT ${columns} FROM plans WHERE ${condition}`, ...values).map((row) => ({
    ...row,
    kept: row.kept === 1,
    standing: row.standing ? (JSON.parse(row.standing) as Standing) : { rounds: 0, waived: [] },
  }))
}

export const planById = (store: Store, id: string) => select(store, 'id = ?', id)[0]

export const planAt = (store: Store, path: string) => select(store, 'path = ?', path)[0]

/** The plans that are checked in a project, and those of the projects inside it. */
export function plansIn(store: Store, root: string): PlanRow[] {
  const prefix = root.endsWith(sep) ? root : root + sep
  return select(store, 'root = ? OR (path > ? AND path < ?)', root, prefix, `${prefix}\u{10FFFF}`)
}

/** Every project's. */
export const keptPlans = (store: Store) => select(store, 'kept = 1')

export function addPlan(store: Store, root: string, path: string): PlanRow {
  const [id, seenAt] = [nanoid(), Date.now()]
  store.run('INSERT INTO plans (id, path, root, seen_at) VALUES (?, ?, ?, ?)', id, path, root, seenAt)
  const standing = { rounds: 0, waived: [] }
  return { id, path, root, kept: false, standing, seenAt, goneAt: null, textHash: null, identity: null }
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

export function keepPlan(store: Store, id: string, textHash: string, identity: string | null): void {
  store.run('UPDATE plans SET kept = 1, text_hash = ?, identity = ? WHERE id = ?', textHash, identity, id)
}

export function setStanding(store: Store, id: string, standing: Standing): void {
  store.run('UPDATE plans SET standing = ? WHERE id = ?', JSON.stringify(standing), id)
}
