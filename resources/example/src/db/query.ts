import Database from 'libsql'

const database = new Database('bookshop.db')

export function query(sql: string, ...values: string[]) {
  return database.prepare(sql).all(...values)
}
