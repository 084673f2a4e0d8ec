import { execFileSync } from 'node:child_process'
import { utimesSync, writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { applyChanges } from '#shared/plan/text'
import { resolveAnchor } from '#shared/review/anchors'
import { diffText } from '#shared/review/diff'
import { textOf } from '#shared/review/documents'
import { mergeTexts } from '../../../../electron/host/disk/merge'
import { applyPatches, patchesOf, undoPatches } from '../../../../electron/host/disk/patches'
import { addVersion } from '../../../../electron/host/store/versions'
import { desk, draft, edit } from './desk'

const manual = (text) => text.replace('manual', 'README')
const clashes = (it) => it.bridge.status.conflicts.map(({ ours, theirs }) => [ours, theirs])

test.each([
  ['different words of a line', 'a b c d\n', 'X b c d\n', 'a b c Y\n', 'X b c Y\n', []],
  ['neighbouring words', 'a b c\n', 'a X c\n', 'a b Y\n', 'a X Y\n', []],
  ['the same insertion', 'run tests\n', 'run e2e tests\n', 'run e2e tests now\n', 'run e2e tests now\n', []],
  ['two new last lines', 'a\n', 'a\n- mine', 'a\n- theirs\n', 'a\n- theirs\n- mine', []],
  ['words and a line after them', 'a b\nc\n', 'a b mine\nc\n', 'a b\nnew\nc\n', 'a b mine\nnew\nc\n', []],
  ['one word', 'use Redis now\n', 'use Postgres now\n', 'use SQLite now\n', 'use SQLite now\n', ['Postgres']],
  [
    'parts of one path',
    'in src/a.ts b\n',
    'in lib/a.ts b\n',
    'in src/z.ts b\n',
    'in src/z.ts b\n',
    ['lib/a'],
  ],
  [
    'one place, which both give a new line',
    'top\nend\n',
    'top\n- a longer line of mine\n- ship\nend\n',
    'top\n- ship\n- a longer line of theirs\nend\n',
    'top\n- ship\n- a longer line of theirs\nend\n',
    ['- a longer line of mine\n- ship\n'],
  ],
  ['a line and its deletion', 'a\nb c d\ne\n', 'a\nb X d\ne\n', 'a\ne\n', 'a\ne\n', ['b X d\n']],
])('changes to %s', (_name, base, live, disk, merged, ours) => {
  const changes = mergeTexts(base, live, disk)
  expect(applyChanges(live, changes)).toBe(merged)
  expect(changes.flatMap((change) => change.ours ?? [])).toEqual(ours)
})

const texts = fc
  .array(fc.constantFrom('a', 'bc', 'def ', ' ', '\n', '- ', '🙂', '漢', 'x'.repeat(60) + ' '), {
    maxLength: 40,
    size: 'max',
  })
  .map((parts) => parts.join(''))

test('a merge with one side unchanged gives the other, and equal sides give themselves', () => {
  const merged = (base, live, disk) => applyChanges(live, mergeTexts(base, live, disk))
  fc.assert(
    fc.property(texts, texts, texts, (base, other, third) => {
      expect([merged(base, base, other), merged(base, other, other), merged(base, other, base)]).toEqual([
        other,
        other,
        other,
      ])
      expect(merged(base, other, third).isWellFormed()).toBe(true)
    }),
    { seed: 1, numRuns: 500 },
  )
})

test('patches lead to a text and back', () => {
  fc.assert(
    fc.property(texts, texts, (before, after) => {
      const patches = patchesOf(before, diffText(before, after))
      expect([applyPatches(before, patches), undoPatches(after, patches)]).toEqual([after, before])
    }),
    { seed: 1, numRuns: 300 },
  )
})

test('a write merges with unsaved typing, is marked, and is not undone with it', () => {
  const it = desk()
  const history = new Y.UndoManager(textOf(it.bridge.doc), { trackedOrigins: new Set(['typing', null]) })
  it.type('minute', 'day')
  it.outside(manual(draft))
  const typed = draft.replace('minute', 'day')
  expect(it.file()).toBe(manual(typed))
  expect(it.history()).toEqual([
    ['opened', draft],
    ['replaced', typed],
    ['outside', manual(draft)],
  ])
  const { kind, anchors } = it.bridge.status.outside
  const { from, to } = resolveAnchor(it.bridge.doc, anchors[0])
  expect([kind, it.text().slice(from, to)]).toEqual(['write', 'README'])
  while (history.undo());
  expect(it.text()).toBe(manual(draft))
})

test('stale writes keep saved edits, however many saves and restarts ago the read was', () => {
  const it = desk()
  it.typeAndSave('2. Measure the hit rate.\n', '')
  for (let count = 0; count < 210; count++) it.typeAndSave('minute', 'minute!')
  const typed = it.file()
  it.restart()
  it.outside(manual(draft))
  expect([it.file(), it.bridge.status.outside.kind]).toEqual([manual(typed), 'stale'])
  it.outside(manual(draft).replace('Cache', 'Speed up'))
  expect([it.file(), clashes(it)]).toEqual([manual(typed).replace('Cache', 'Speed up'), []])
  it.bridge.restore(it.bridge.status.outside.written)
  expect(it.file()).toBe(manual(draft).replace('Cache', 'Speed up'))
})

test('an editor that missed a save and an agent’s write loses the write, as with any file, but not the save', () => {
  const it = desk()
  it.typeAndSave('minute', 'day')
  it.outside(manual(it.file()))
  it.outside(draft.replace('Measure', 'Log'))
  expect(it.file()).toBe(draft.replace('Measure', 'Log').replace('minute', 'day'))
})

test('an agent may undo its own work, and change a person’s words that it has carried on', () => {
  const it = desk()
  it.typeAndSave('Redis', 'Postgres')
  it.outside(manual(it.file()))
  for (const next of [it.file().replace('Postgres', 'SQLite'), draft.replace('Redis', 'SQLite, on disk,')]) {
    it.outside(next)
    expect([it.file(), it.bridge.status.outside.kind, clashes(it)]).toEqual([next, 'write', []])
  }
})

test('a write that missed the write that carried an edit cannot remove the edit unnoticed', () => {
  const it = desk()
  it.typeAndSave('Redis', 'Postgres')
  it.outside(manual(it.file()))
  it.outside(draft.replace('Redis', 'SQLite'))
  expect([it.file(), clashes(it)]).toEqual([draft.replace('Redis', 'SQLite'), [['Postgres', 'SQLite']]])
})

const step = '4. Add an index on the query.\n'

test.each([
  ['rewords the edit', draft + '4. Create an index on the query.\n', []],
  ['removes the edit', draft, [[step, '']]],
])('after a verdict, a write that %s is followed', (_name, next, conflicts) => {
  const it = desk()
  it.typeAndSave('manual.\n', `manual.\n${step}`)
  it.typeAndSave('Redis', 'Postgres')
  it.typeAndSave('Postgres', 'Redis')
  addVersion(it.store, it.id, 'round', it.file())
  it.outside(next.replace('Cache', 'Speed up'))
  expect([it.file(), clashes(it)]).toEqual([next.replace('Cache', 'Speed up'), conflicts])
})

test('after a verdict, a write that shows none of several edits is stale', () => {
  const first = draft + 'Some words that keep the edits apart. '.repeat(4) + '\n'
  const it = desk(first)
  it.typeAndSave('Redis', 'Postgres')
  it.typeAndSave('apart. \n', `apart. \n${step}`)
  addVersion(it.store, it.id, 'round', it.file())
  const edited = it.file()
  it.outside(manual(first))
  expect([it.file(), clashes(it)]).toEqual([manual(edited), []])
})

test('after a verdict, another plan in the same file replaces the edited one quietly', () => {
  const it = desk()
  it.typeAndSave('Redis', 'Postgres')
  addVersion(it.store, it.id, 'round', it.file())
  const other = '# Send receipts\n\n- Queue one mail per order, and retry it twice.\n- Attach an invoice.\n'
  it.outside(other)
  expect([it.file(), clashes(it)]).toEqual([other, []])
})

test('a revert is followed, with the replaced text in the history', () => {
  const it = desk()
  it.typeAndSave('Redis', 'Postgres')
  it.outside(draft)
  expect([it.text(), it.bridge.status.outside.kind]).toEqual([draft, 'revert'])
  it.bridge.restore(it.bridge.status.outside.before)
  expect(it.file()).toContain('Postgres')
})

test('a checkout of a text never seen is followed, and a stale write that is committed at once is not one', () => {
  const it = desk()
  const env = { PATH: process.env.PATH, HOME: it.root }
  const git = (...args) => execFileSync('git', args, { cwd: it.root, env, stdio: 'pipe' })
  it.restart(() => {
    git('init')
    writeFileSync(it.path, manual(draft))
    git('add', it.path)
    writeFileSync(it.path, draft)
  })
  it.typeAndSave('Redis', 'Postgres')
  git('checkout', '--', it.path)
  utimesSync(it.path, new Date(), new Date(new Date().getTime() + 50))
  it.wait(2500)
  expect([it.file(), it.bridge.status.outside.kind]).toEqual([manual(draft), 'revert'])

  it.typeAndSave('minute', 'day')
  writeFileSync(it.path, manual(draft).replace('Measure', 'Log'))
  git('add', it.path)
  it.wait(2500)
  expect(it.file()).toMatch(/day[^]*Log/)
})

test.each([
  ['unsaved', 'ours', 'Postgres'],
  ['saved', 'ours', 'Postgres'],
  ['saved', 'theirs', 'SQLite'],
])(
  '%s words that a write changed too are a conflict, which outlives a restart; keeping %s',
  (when, keep, word) => {
    const it = desk()
    it[when === 'saved' ? 'typeAndSave' : 'type']('Redis', 'Postgres')
    it.outside(draft.replace('Redis', 'SQLite'))
    it.restart()
    expect([it.file(), clashes(it)]).toEqual([draft.replace('Redis', 'SQLite'), [['Postgres', 'SQLite']]])
    const [{ id }] = it.bridge.status.conflicts
    it.bridge.resolveConflict(id, keep)
    it.restart()
    expect([it.file(), clashes(it)]).toEqual([draft.replace('Redis', word), []])
    expect(() => it.bridge.resolveConflict(id, keep)).toThrow('settled')
  },
)

test('typing that arrives after its words were replaced is a conflict, and typing in the new words is not', () => {
  const it = desk()
  const client = new Y.Doc()
  const send = (from, to) => Y.applyUpdate(to, Y.encodeStateAsUpdate(from, Y.encodeStateVector(to)), 'peer')
  send(it.bridge.doc, client)
  edit(client, 'Redis', 'RedisJSON')
  it.outside(draft.replace('Redis', 'SQLite'))
  it.restart()
  send(client, it.bridge.doc)
  it.wait(1000)
  expect([it.file(), clashes(it)]).toEqual([draft.replace('Redis', 'SQLite'), [['RedisJSON', 'SQLite']]])

  send(it.bridge.doc, client)
  edit(client, 'SQLite', 'SQLite3')
  edit(client, 'results in ', 'results in lib')
  send(client, it.bridge.doc)
  it.wait(1000)
  expect(it.file()).toBe(draft.replace('Redis', 'libSQLite3'))
})

const line = '2. Measure the hit rate.\n'

test.each([
  ['retypes a word that the write removed', ['hit', 'miss'], [' hit', ''], [['miss', '']]],
  ['extends a word that the write removed', ['hit', 'hits'], [' hit', ''], [['hits', '']]],
  ['deletes a word that the write replaced', [' hit', ''], ['hit', 'miss'], [['', 'miss']]],
  ['deletes a line that the write changed', [line, ''], ['hit', 'miss'], [['', '2. Measure the miss rate.']]],
  [
    'deletes a line that the write added to',
    [line, ''],
    ['hit', 'cache hit'],
    [['', '2. Measure the cache hit rate.']],
  ],
])('an edit that %s, and arrives after it, is a conflict', (_name, late, write, conflicts) => {
  const it = desk()
  const client = new Y.Doc()
  Y.applyUpdate(client, Y.encodeStateAsUpdate(it.bridge.doc))
  edit(client, ...late)
  it.outside(draft.replace(...write))
  it.bridge.receive(Y.encodeStateAsUpdate(client), 'peer')
  it.wait(1000)
  expect(it.file()).toBe(draft.replace(...write))
  expect(clashes(it).map((sides) => sides.map((words) => words.trim()))).toEqual(conflicts)
})

test('someone who has seen a write may join its words, and type where it removed some', () => {
  const it = desk()
  it.outside(draft.replace('Redis', 'SQLite').replace(' hit', ''))
  const client = new Y.Doc()
  Y.applyUpdate(client, Y.encodeStateAsUpdate(it.bridge.doc))
  client.on('update', (update) => it.bridge.receive(update, 'peer'))
  textOf(client).delete(it.text().indexOf(' SQLite'), 1)
  edit(client, 'Measure the', 'Measure their')
  it.wait(1000)
  expect([it.file(), clashes(it)]).toEqual([
    draft.replace(' Redis', 'SQLite').replace('the hit', 'their'),
    [],
  ])
})

test('someone who types on, in a word that a write has just replaced, adds to the conflict until they pause', () => {
  const it = desk()
  const client = new Y.Doc()
  Y.applyUpdate(client, Y.encodeStateAsUpdate(it.bridge.doc))
  client.on('update', (update, origin) => origin !== 'host' && it.bridge.receive(update, 'peer'))
  it.bridge.doc.on('update', (update) => Y.applyUpdate(client, update, 'host'))
  const next = draft.replace('Redis', 'SQLite')
  for (const key of 'Cluster') {
    textOf(client).insert(it.text().indexOf(' for a minute'), key)
    if (key === 'l') {
      writeFileSync(it.path, next)
      it.bridge.sync()
    }
    it.wait(120)
  }
  it.wait(1000)
  expect([it.file(), clashes(it)]).toEqual([next, [['RedisCluster', 'SQLite']]])
  edit(client, 'SQLite', 'SQLite3')
  it.wait(1000)
  expect(it.file()).toContain('SQLite3')
})
