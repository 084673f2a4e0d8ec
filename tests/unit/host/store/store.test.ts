import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { migrations } from '../../../../electron/host/store/migrations'
import { openStore } from '../../../../electron/host/store/open'
import { records } from '../../../../electron/host/store/records'
import { addVersion, versionSource, versionsOf } from '../../../../electron/host/store/versions'
import { desk, draft } from '../disk/desk'

const isLocked = (path) =>
  spawnSync(process.execPath, [
    '-e',
    `new (require('libsql'))(process.argv[1]).exec('BEGIN EXCLUSIVE')`,
    path,
  ]).stderr.includes('SQLITE_BUSY')

const setAside = (it) =>
  readdirSync(it.root)
    .filter((name) => name.includes('damaged'))
    .map((name) => join(it.root, name))

test('the lock outlasts a second attempt in the same process, and ends with close', () => {
  const it = desk()
  expect(openStore(it.database)).toBeUndefined()
  expect(isLocked(it.database)).toBe(true)
  it.store.close()
  expect(isLocked(it.database)).toBe(false)
})

test('a migration is all or nothing, and its result is refused untouched by an older release', () => {
  const it = desk()
  it.store.close()
  const next = 'ALTER TABLE plans ADD COLUMN colour TEXT'
  expect(() => openStore(it.database, [...migrations, `${next}; nonsense`])).toThrow('nonsense')
  const newer = openStore(it.database, [...migrations, next])
  expect(newer.all('SELECT id, colour FROM plans')).toEqual([{ id: it.id, colour: null }])
  newer.close()
  const bytes = readFileSync(it.database)
  expect(() => openStore(it.database)).toThrow('newer Planroom')
  expect(isLocked(it.database)).toBe(false)
  expect(readFileSync(it.database).equals(bytes)).toBe(true)
})

test.each([
  ['overwritten', (path) => writeFileSync(path, 'not a database '.repeat(500))],
  ['cut short', (path) => truncateSync(path, 6000)],
])('a database that is %s is set aside whole, and work goes on', (_name, damage) => {
  const it = desk()
  let bytes
  it.restart(() => {
    damage(it.database)
    bytes = readFileSync(it.database)
  })
  const [aside, ...others] = setAside(it)
  expect([readFileSync(aside).equals(bytes), others]).toEqual([true, []])
  expect(it.store.notices).toEqual([expect.stringContaining(aside)])
  it.typeAndSave('Redis', 'Postgres')
  expect(it.file()).toContain('Postgres')
})

test('damage that shows later is reported, and the next start keeps the plans that it spared', () => {
  const it = desk()
  it.typeAndSave('Redis', 'Postgres')
  it.outside(draft.replace('Redis', 'SQLite'))
  const other = join(it.root, 'docs/plans/other.md')
  writeFileSync(other, '# Other\n')
  it.open(other).close()
  records(it.store, `drafts/${it.id}/owner`).set('note', ['note', 'Unsent words'])
  it.store.run(`UPDATE updates SET data = zeroblob(9) WHERE plan != ?`, it.id)
  expect(() => it.open(other)).toThrow('database is damaged')
  expect(it.store.notices).toHaveLength(1)

  const before = { id: it.id, history: it.history() }
  it.restart()
  expect(it.store.notices).toEqual([expect.stringContaining('1 of 2 plans')])
  expect(it.id).not.toBe(before.id)
  expect([it.history(), it.bridge.status.setAside.length]).toEqual([before.history, 1])
  expect(records(it.store, `drafts/${it.id}/owner`).all()).toEqual([['note', 'Unsent words']])
  expect([it.open(other).source(), setAside(it).length]).toEqual(['# Other\n', 1])
})

test('the history keeps every round and the latest of the rest', () => {
  const it = desk()
  const round = addVersion(it.store, it.id, 'round', 'Approved\0')
  for (let count = 0; count < 130; count++) it.outside(`${draft}Revision ${count}\n`)
  const causes = versionsOf(it.store, it.id).map(({ cause }) => cause)
  expect(causes.filter((cause) => cause === 'outside')).toHaveLength(100)
  expect([versionSource(it.store, it.id, round), it.history().at(-1)]).toEqual([
    'Approved\0',
    ['outside', it.file()],
  ])
  const count = (table) => it.store.all(`SELECT count(*) n FROM ${table}`)[0].n
  expect(count('sources')).toBe(102)
})

test('a room’s updates are compacted, and read back the same', () => {
  const it = desk()
  for (let count = 0; count < 520; count++) it.typeAndSave('minute', 'minute!')
  expect(it.store.all('SELECT 1 FROM updates').length).toBeLessThan(30)
  const text = it.text()
  it.restart()
  expect([it.text(), it.file(), it.history().length]).toEqual([text, text, 1])
  expect(statSync(it.database).size).toBeLessThan(300_000)
})
