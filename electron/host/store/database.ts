import { writeFileSync } from 'node:fs'
import { deflateSync, inflateSync } from 'node:zlib'
import type Database from 'libsql'
import { createNanoEvents } from 'nanoevents'
import { messageOf, Refusal } from '#shared/protocol/refusal'

/** libsql aborts the process on a boolean, or on parameters that are not one array. It cuts text at a NUL. */
type Parameter = string | number | Buffer | null

/** Every blob is packed, for the checksum as much as the size: SQLite does not notice damage inside a value. */
export const pack = (data: string | Uint8Array) => deflateSync(data, { level: 1 })

/** While this file exists, the next host sets the store aside. */
export const damageMark = (path: string) => `${path}-damaged`

export const codeOf = (error: unknown) =>
  error instanceof Error && 'code' in error ? String(error.code) : ''

/** The one connection to the user's database. Holding it makes this process the host. */
export class Store {
  open = true
  /** What the owner should be told about the store. */
  readonly notices: string[] = []
  readonly events = createNanoEvents<{ damaged(): void }>()
  readonly #database: Database.Database
  readonly #path: string
  readonly #statements = new Map<string, Database.Statement>()
  #damage?: Refusal

  constructor(database: Database.Database, path: string) {
    this.#database = database
    this.#path = path
  }

  /** Returns the id of the row that it inserted. */
  run(sql: string, ...parameters: Parameter[]): number {
    return this.#explained(() => Number(this.#prepare(sql).run(parameters).lastInsertRowid))
  }

  /** Blobs come back as `ArrayBuffer`. */
  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#explained(() => this.#prepare(sql).all(parameters) as Row[])
  }

  /** Several statements, with no parameters and no result. */
  script(sql: string): void {
    this.#explained(() => this.#database.exec(sql))
  }

  unpack(blob: ArrayBuffer): Buffer {
    return this.#explained(() => inflateSync(blob))
  }

  /** A transaction inside another is part of the outer one. */
  transaction<Result>(work: () => Result): Result {
    if (this.#explained(() => this.#database.inTransaction)) return work()
    this.script('BEGIN')
    try {
      const result = work()
      this.script('COMMIT')
      return result
    } finally {
      // After some failures, such as a full disk, SQLite has rolled back already.
      if (this.#database.inTransaction) this.script('ROLLBACK')
    }
  }

  /** For writes that are only a convenience, and must not stop the host when the disk is full. */
  attempt(work: () => void): void {
    try {
      work()
    } catch (error) {
      console.error(messageOf(error))
    }
  }

  /** With `fold` false nothing is written, but a store in WAL mode then stays locked until the process ends. */
  close({ fold = true } = {}): void {
    if (!this.open) return
    // libsql keeps the connection, and so the lock, until its statements are garbage collected. Leaving
    // WAL mode lets the lock go now, and folds the log into the one file.
    const leaveWal = fold ? 'PRAGMA journal_mode = DELETE;' : ''
    this.attempt(() => this.script(`${leaveWal} PRAGMA locking_mode = NORMAL; PRAGMA schema_version`))
    this.open = false
    this.#statements.clear()
    this.#database.close()
  }

  #prepare(sql: string) {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql)
    this.#statements.set(sql, statement)
    return statement
  }

  #explained<Result>(work: () => Result): Result {
    if (!this.open) throw new Refusal('The host is stopping.')
    try {
      return work()
    } catch (error) {
      // A statement that failed may be left half run.
      this.#statements.clear()
      const code = codeOf(error)
      if (/^(?:SQLITE_(?:CORRUPT|NOTADB)|Z_(?:DATA|BUF)_ERROR|Z_NEED_DICT)/.test(code)) throw this.#damaged()
      if (/^SQLITE_(?:FULL|IOERR)/.test(code))
        throw new Refusal(
          'Planroom cannot write to its data folder: the disk is full or failing. Make room on it, and try again.',
        )
      throw error
    }
  }

  #damaged() {
    if (!this.#damage) {
      this.#damage = new Refusal(
        'Planroom’s database is damaged. Quit Planroom and start it again: it will set the database aside and keep what it can read.',
      )
      this.notices.push(this.#damage.message)
      this.attempt(() => writeFileSync(damageMark(this.#path), ''))
      this.events.emit('damaged')
    }
    return this.#damage
  }
}
