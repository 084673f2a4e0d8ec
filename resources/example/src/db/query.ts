import { DatabaseSync } from 'node:sqlite'

const database = new DatabaseSync('bookshop.db')

export function query(sql: string, ...values: string[]) {
  return database.prepare(sql).all(...values)
}
