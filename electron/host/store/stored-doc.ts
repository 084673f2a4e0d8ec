import { randomInt } from 'node:crypto'
import * as Y from 'yjs'
import { pack, type Store } from './database'

const compactAbove = 500

export function deleteStoredDoc(store: Store, plan: string, room: string): void {
  store.run('DELETE FROM updates WHERE plan = ? AND room = ?', plan, room)
}

type RoomName = 'text' | 'review' | `guests${string}`

export const roomsOf = (store: Store, plan: string) =>
  store
    .all<{ room: RoomName }>('SELECT DISTINCT room FROM updates WHERE plan = ?', plan)
    .map(({ room }) => room)

/** A room's document, and the updates that the store does not have yet. */
export class StoredDoc {
  readonly doc = new Y.Doc()
  readonly #store: Store
  readonly #key: [plan: string, room: string]
  /** Above every client's id, so that Yjs puts a fork's text after whatever was typed at the same place unseen. */
  readonly #forkId = 2 ** 32 + randomInt(2 ** 32)
  #pending: Uint8Array[] = []
  #rows: number
  /** The last commit's fork, while it equals the document. Copying one takes as long as the document is large. */
  #fork?: Y.Doc

  constructor(store: Store, plan: string, room: RoomName) {
    this.#store = store
    this.#key = [plan, room]
    const rows = store.all<{ data: ArrayBuffer }>(
      'SELECT data FROM updates WHERE plan = ? AND room = ? ORDER BY id',
      ...this.#key,
    )
    this.#rows = rows.length
    this.doc.transact(() => rows.forEach(({ data }) => Y.applyUpdate(this.doc, store.unpack(data))))
    this.doc.on('update', (update) => {
      this.#pending.push(update)
      this.#fork = undefined
    })
  }

  /** Stores what is pending, and whatever `alongside` writes, in one transaction. After a failure it is all still pending. */
  flush(alongside?: () => void): void {
    if (!alongside && this.#pending.length === 0) return
    this.#rows = this.#store.transaction(() => {
      alongside?.()
      return this.#append(this.doc, this.#pending)
    })
    this.#pending = []
  }

  /**
   * Runs `change` on a fork, in one transaction with whatever it writes to the store. The document changes only once
   * that is committed, so nobody sees a change that a failure or a crash could take back.
   */
  commit<Result>(change: (fork: Y.Doc) => Result, origin: unknown): Result {
    const fork = this.#fork ?? this.#copy()
    this.#fork = undefined
    const updates: Uint8Array[] = []
    const collect = fork.on('update', (update) => updates.push(update))
    const { result, rows } = this.#store.transaction(() => ({
      result: change(fork),
      rows: this.#append(fork, [...this.#pending, ...updates]),
    }))
    fork.off('update', collect)
    Y.transact(this.doc, () => updates.forEach((update) => Y.applyUpdate(this.doc, update)), origin, false)
    this.#rows = rows
    this.#pending = []
    this.#fork = fork
    return result
  }

  /** Stores the document as one update, which has none of what was deleted from it. */
  compact(): void {
    this.#rows = this.#store.transaction(() => this.#append(this.doc, [], true))
    this.#pending = []
  }

  #copy() {
    const fork = new Y.Doc()
    Y.applyUpdate(fork, Y.encodeStateAsUpdate(this.doc))
    fork.clientID = this.#forkId
    return fork
  }

  /** Returns how many rows the room then has. */
  #append(doc: Y.Doc, updates: Uint8Array[], whole = false) {
    if (updates.length === 0 && !whole) return this.#rows
    // Merging many updates is slower than encoding the whole document.
    const compact = whole || this.#rows >= compactAbove || updates.length > compactAbove
    if (compact) deleteStoredDoc(this.#store, ...this.#key)
    const data = pack(compact ? Y.encodeStateAsUpdate(doc) : Y.mergeUpdates(updates))
    this.#store.run('INSERT INTO updates (plan, room, data) VALUES (?, ?, ?)', ...this.#key, data)
    return compact ? 1 : this.#rows + 1
  }
}
