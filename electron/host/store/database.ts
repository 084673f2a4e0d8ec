import { statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { deflateSync, inflateSync } from 'node:zlib'
import type Database from 'libsql'
import { createNanoEvents } from 'nanoevents'
import { messageOf, Refusal } from '#shared/protocol/refusal'
import { codeOf, DataFolderError, explainWrite } from '../../system/data-folder'

/** libsql aborts the process on a boolean, or on parameters that are not one array. It cuts text at a NUL. */
type Parameter = string | number | Buffer | null

/** Every blob is packed, for the checksum as much as the size: SQLite does not notice damage inside a value. */
export const pack = (data: string | Uint8Array) => deflateSync(data, { level: 1 })

/** While this file exists, the next host sets the store aside. */
export const damageMark = (path: string) => `${path}-damaged`

/** The one connection to the user's database. Holding it makes this process the host. */
export class Store {
  open = true
  /** What the owner should be told about the store. */
  readonly notices: string[] = []
  readonly events = createNanoEvents<{
    /** `notify` has added a notice. */
    notice(): void
    /** The command that met the damage fails with its message, so that notice is not sent to every client. */
    damaged(): void
    /** A write failed for want of room or permission, or because the file is gone. */
    refused(error: Error): void
    lost(reason: string): void
  }>()
  readonly #database: Database.Database
  readonly #path: string
  readonly #statements = new Map<string, Database.Statement>()
  readonly #inode: number
  #damage?: Refusal
  #loss?: DataFolderError

  constructor(database: Database.Database, path: string) {
    this.#database = database
    this.#path = path
    this.#inode = statSync(path).ino
  }

  /** Adds to what the owner should be told, unless it has been said already. */
  notify(message: string): void {
    if (this.notices.includes(message)) return
    this.notices.push(message)
    this.events.emit('notice')
  }

  /** SQLite goes on writing to a file that was deleted, and all of that would be gone with the process. */
  isInPlace(): boolean {
    if (this.#loss) return false
    try {
      if (statSync(this.#path).ino === this.#inode) return true
    } catch (error) {
      if (!/^ENO(?:ENT|TDIR)$/.test(codeOf(error))) return true
    }
    this.#loss = new DataFolderError(
      `The data folder ${dirname(this.#path)} was deleted or moved while Planroom (process ${process.pid}) was using it. Its reviews went with it, and new ones start afresh. Your plan files are untouched.`,
    )
    this.notify(this.#loss.message)
    this.events.emit('lost', this.#loss.message)
    return false
  }

  /** Returns the id of the row that it inserted. */
  run(sql: string, ...parameters: Parameter[]): number {
    return this.#explained(() => {
      if (!this.isInPlace()) throw this.#loss
      return Number(this.#prepare(sql).run(parameters).lastInsertRowid)
    })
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
    // Once the file is gone, a log of that name would be another store's.
    const leaveWal = fold && this.isInPlace() ? 'PRAGMA journal_mode = DELETE;' : ''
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
      const explained = explainWrite(dirname(this.#path), error)
      if (explained instanceof DataFolderError) this.events.emit('refused', explained)
      throw explained
    }
  }

  #damaged() {
    if (!this.#damage) {
      this.#damage = new Refusal(
        'Planroom’s database is damaged. Quit Planroom and start it again: it will set the database aside and keep what it can read.',
      )
      this.attempt(() => writeFileSync(damageMark(this.#path), ''))
      this.notices.push(this.#damage.message)
      this.events.emit('damaged')
    }
    return this.#damage
  }
}
