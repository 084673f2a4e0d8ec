import * as Y from 'yjs'
import type { Store } from './database'

const compactAbove = 500

/** A room's document, and the updates that the store does not have yet. */
export class StoredDoc {
  readonly doc = new Y.Doc()
  readonly #store: Store
  readonly #key: [plan: string, room: string]
  #pending: Uint8Array[] = []
  #rows: number

  constructor(store: Store, plan: string, room: 'text' | 'review') {
    this.#store = store
    this.#key = [plan, room]
    const rows = store.all<{ data: ArrayBuffer }>(
      'SELECT data FROM updates WHERE plan = ? AND room = ? ORDER BY id',
      ...this.#key,
    )
    this.#rows = rows.length
    this.doc.transact(() => rows.forEach(({ data }) => Y.applyUpdate(this.doc, new Uint8Array(data))))
    this.doc.on('update', (update) => this.#pending.push(update))
  }

  /** Stores what is pending, and whatever `alongside` writes, in one transaction. After a failure it is all still pending. */
  flush(alongside?: () => void): void {
    const compact = this.#rows + this.#pending.length > compactAbove
    const updates = compact ? [Y.encodeStateAsUpdate(this.doc)] : this.#pending
    this.#store.transaction(() => {
      if (compact) this.#store.run('DELETE FROM updates WHERE plan = ? AND room = ?', ...this.#key)
      for (const update of updates)
        this.#store.run(
          'INSERT INTO updates (plan, room, data) VALUES (?, ?, ?)',
          ...this.#key,
          Buffer.from(update),
        )
      alongside?.()
    })
    this.#rows = (compact ? 0 : this.#rows) + updates.length
    this.#pending = []
  }
}
