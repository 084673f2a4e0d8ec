import { closeSync, openSync } from 'node:fs'
import Database from 'libsql'
import { migrations } from './migrations'

/** libsql aborts the process on a boolean, or on parameters that are not one array. */
type Parameter = string | number | Buffer | null

/** The one connection to the user's database. Holding it makes this process the host. */
export class Store {
  open = true
  /** What the owner should be told about the store. */
  readonly notices: string[] = []
  readonly #database: Database.Database
  readonly #statements = new Map<string, Database.Statement>()
  #inTransaction = false

  constructor(database: Database.Database) {
    this.#database = database
  }

  /** Returns the id of the row that it inserted. */
  run(sql: string, ...parameters: Parameter[]): number {
    return Number(this.#prepare(sql).run(parameters).lastInsertRowid)
  }

  /** Blobs come back as `ArrayBuffer`. */
  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#prepare(sql).all(parameters) as Row[]
  }

  /** A transaction inside another is part of the outer one. */
  transaction<Result>(work: () => Result): Result {
    if (this.#inTransaction) return work()
    this.#inTransaction = true
    try {
      return this.#database.transaction(work)()
    } finally {
      this.#inTransaction = false
    }
  }

  /** For writes that are only a convenience, and must not stop the host when the disk is full. */
  attempt(work: () => void): void {
    try {
      work()
    } catch (error) {
      console.error(error)
    }
  }

  close(): void {
    this.open = false
    this.#database.close()
  }

  #prepare(sql: string) {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql)
    this.#statements.set(sql, statement)
    return statement
  }
}

/** Opens and migrates the store. Returns nothing while another process holds it. */
export function openStore(path: string): Store | undefined {
  closeSync(openSync(path, 'a', 0o600))
  const database = new Database(path, { timeout: 0 })
  try {
    database.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT')
  } catch (error) {
    database.close()
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return undefined
    throw error
  }
  const store = new Store(database)
  const format = store.all<{ user_version: number }>('PRAGMA user_version')[0]?.user_version ?? 0
  if (format > migrations.length) {
    store.close()
    throw new Error(`${path} was written by a newer Planroom (format ${format}). Update Planroom to open it.`)
  }
  database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL')
  if (format < migrations.length)
    store.transaction(() => {
      for (const migration of migrations.slice(format)) database.exec(migration)
      database.exec(`PRAGMA user_version = ${migrations.length}`)
    })
  return store
}
