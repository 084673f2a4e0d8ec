import type { Store } from './database'

/** Small JSON values of one kind, by key. Their shapes are part of the store's format. */
export function records<Value>(store: Store, kind: string) {
  const parse = ({ value }: { value: string }) => JSON.parse(value) as Value
  return {
    get: (key: string): Value | undefined =>
      store
        .all<{ value: string }>('SELECT value FROM records WHERE kind = ? AND key = ?', kind, key)
        .map(parse)[0],
    /** The least recently written first. */
    all: (): Value[] =>
      store
        .all<{ value: string }>('SELECT value FROM records WHERE kind = ? ORDER BY rowid', kind)
        .map(parse),
    keys: (): string[] =>
      store
        .all<{ key: string }>('SELECT key FROM records WHERE kind = ? ORDER BY rowid', kind)
        .map(({ key }) => key),
    set(key: string, value: Value): void {
      store.run('INSERT OR REPLACE INTO records VALUES (?, ?, ?)', kind, key, JSON.stringify(value))
    },
    delete(key: string): void {
      store.run('DELETE FROM records WHERE kind = ? AND key = ?', kind, key)
    },
  }
}

/** A record is about a plan if its kind or key has the plan's id, which is random and so in no other name. */
const about = 'instr(kind, ?1) OR instr(key, ?1)'

export const recordsAbout = (store: Store, plan: string) =>
  store
    .all<{ kind: string; key: string; value: string }>(
      `SELECT kind, key, value FROM records WHERE ${about}`,
      plan,
    )
    .map((record) => ({ ...record, value: JSON.parse(record.value) as unknown }))

export function deleteRecordsAbout(store: Store, plan: string): void {
  store.run(`DELETE FROM records WHERE ${about}`, plan)
}
