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
