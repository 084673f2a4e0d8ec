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
}

function select(store: Store, column: 'id' | 'path' | 'root', value: string): PlanRow[] {
  type Stored = Omit<PlanRow, 'kept' | 'standing'> & { kept: number; standing: string | null }
  return store.all<Stored>(`SELECT * FROM plans WHERE ${column} = ?`, value).map((row) => ({
    ...row,
    kept: row.kept === 1,
    standing: row.standing ? (JSON.parse(row.standing) as Standing) : { rounds: 0, waived: [] },
  }))
}

export const planById = (store: Store, id: string) => select(store, 'id', id)[0]

export const plansIn = (store: Store, root: string) => select(store, 'root', root)

/** The plan at this real path, which is new if it was never seen. From now on it is checked in `root`. */
export function adoptPlan(store: Store, root: string, path: string): PlanRow {
  const known = select(store, 'path', path)[0]
  const row = known ?? { id: nanoid(), path, root, kept: false, standing: { rounds: 0, waived: [] } }
  store.run(
    'INSERT INTO plans (id, path, root) VALUES (?, ?, ?) ON CONFLICT (path) DO UPDATE SET root = excluded.root',
    row.id,
    path,
    root,
  )
  return { ...row, root }
}

export function keepPlan(store: Store, id: string): void {
  store.run('UPDATE plans SET kept = 1 WHERE id = ?', id)
}

export function setStanding(store: Store, id: string, standing: Standing): void {
  store.run('UPDATE plans SET standing = ? WHERE id = ?', JSON.stringify(standing), id)
}

/** Gives a plan another path. A plan that was only listed there makes way. */
export function movePlan(store: Store, id: string, path: string): void {
  store.transaction(() => {
    store.run('DELETE FROM plans WHERE path = ? AND kept = 0', path)
    store.run('UPDATE plans SET path = ? WHERE id = ?', path, id)
  })
}
