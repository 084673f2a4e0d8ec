import { writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { resolveAnchor } from '#shared/review/anchors/anchors'
import { textOf } from '#shared/review/documents'
import { edited, merged, written } from '../../../../electron/host/plans/disk/merge'
import { named, settled } from '../../../../electron/host/plans/disk/notices'
import { plain, restored, stored, textIn } from '../../../../electron/host/plans/disk/weave'
import { desk, draft, edit } from './desk'

const manual = (text) => text.replace('manual', 'README')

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
    ['lib/a.ts'],
  ],
  [
    'one place, which both give a new line',
    'top\nend\n',
    'top\n- a longer line of mine\n- ship\nend\n',
    'top\n- ship\n- a longer line of theirs\nend\n',
    'top\n- ship\n- a longer line of theirs\nend\n',
    ['mine'],
  ],
  ['a space that was typed after, and is trimmed', 'We \n', 'We go\n', 'We\n', 'We go\n', []],
  ['a word, after which a space was typed', 'a b\n', 'a b \n', 'a\n', 'a\n', []],
  ['a line and its deletion', 'a\nb c d\ne\n', 'a\nb X d\ne\n', 'a\ne\n', 'a\ne\n', ['\nb X d']],
])('changes to %s', (_name, base, live, disk, text, ours) => {
  const it = desk(base)
  it.type(base, live)
  it.outside(disk)
  expect([it.file(), it.offers().map(([words]) => words)]).toEqual([text, ours])
})

const texts = fc
  .array(fc.constantFrom('a', 'bc', 'def ', ' ', '\n', '- ', '🙂', '漢', 'x'.repeat(60) + ' '), {
    maxLength: 40,
    size: 'max',
  })
  .map((parts) => parts.join(''))

test('a merge with one side unchanged gives the other, and equal sides give themselves', () => {
  const merge = (...sides) => textIn(merged(...sides))
  fc.assert(
    fc.property(texts, texts, texts, (base, other, third) => {
      expect([merge(base, base, other), merge(base, other, other), merge(base, other, base)]).toEqual([
        other,
        other,
        other,
      ])
      expect(merge(base, other, third).isWellFormed()).toBe(true)
    }),
    { seed: 1, numRuns: 500 },
  )
})

test('whatever is typed and written, the text is the last of them, and no typed word is dropped', () => {
  const letters = (pieces) =>
    pieces.flatMap(({ text, by }) => (by === 'deleted' ? [] : (text.match(/\S/gu) ?? [])))
  fc.assert(
    fc.property(texts, fc.array(fc.tuple(texts, texts), { maxLength: 4 }), (first, turns) => {
      let weave = plain(first)
      for (const [typed, write] of turns) {
        weave = edited(weave, typed)
        expect(textIn(weave)).toBe(typed)
        const owed = letters(weave.filter(({ by }) => by === 'added'))
        weave = written(weave, plain(write))
        expect(textIn(weave)).toBe(write)
        const kept = letters(weave.filter(({ by }) => by === 'added'))
        expect(kept.toSorted((a, b) => a.localeCompare(b))).toEqual(
          owed.toSorted((a, b) => a.localeCompare(b)),
        )
        weave = restored(JSON.parse(JSON.stringify(stored(named(weave, { id: 'write', at: 1 })))), write)
        expect(textIn(weave)).toBe(write)
      }
    }),
    { seed: 1, numRuns: 500 },
  )
})

test('edits that a checkout removes are put back word for word', () => {
  const words = (text) => text.replace(/\s+/g, '')
  fc.assert(
    fc.property(texts, texts, (base, typed) => {
      const weave = named(written(edited(plain(base), typed), plain(base)), { id: 'write', at: 1 })
      const ids = weave.flatMap(({ aside }) => aside?.id ?? [])
      expect(words(textIn(settled(weave, ids, 'put-back')))).toBe(words(typed))
    }),
    { seed: 1, numRuns: 500 },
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
    ['merged', manual(typed)],
  ])
  const { anchors } = it.bridge.status.outside
  const { from, to } = resolveAnchor(it.bridge.doc, anchors[0])
  expect(it.text().slice(from, to)).toBe('README')
  while (history.undo());
  expect(it.text()).toBe(manual(draft))
})

const step = '4. Add an index on the query.\n'
const line = '2. Measure the hit rate.\n'

test('a write from an older copy wins, and one notice offers every edit that it removed', () => {
  const it = desk()
  it.typeAndSave(line, '')
  it.typeAndSave('Redis', 'Postgres')
  it.typeAndSave('manual.\n', `manual.\n${step}`)
  const typed = it.file()
  it.restart()
  const written = draft.replace('Cache', 'Speed up')
  it.outside(written)
  it.restart()
  expect([it.file(), it.bridge.status.setAside.length]).toEqual([written, 1])
  expect(it.offers().map((sides) => sides.map((words) => words.trim()))).toEqual([
    ['Postgres', 'Redis'],
    ['', line.trim()],
    [step.trim(), ''],
  ])
  it.settle('put-back')
  expect([it.file(), it.offers()]).toEqual([typed.replace('Cache', 'Speed up'), []])
})

test.each([
  ['unsaved', 'put-back', 'Postgres'],
  ['saved', 'put-back', 'Postgres'],
  ['saved', 'let-go', 'SQLite'],
])('%s words that a write changed too are set aside; %s settles that, once', (when, choice, word) => {
  const it = desk()
  it[when === 'saved' ? 'typeAndSave' : 'type']('Redis', 'Postgres')
  it.outside(draft.replace('Redis', 'SQLite'))
  it.restart()
  expect([it.file(), it.offers()]).toEqual([draft.replace('Redis', 'SQLite'), [['Postgres', 'SQLite']]])
  const passages = it.passages()
  it.settle(choice, passages)
  it.restart()
  it.settle('put-back', passages)
  expect([it.file(), it.offers()]).toEqual([draft.replace('Redis', word), []])
})

test('an edit stays a person’s through writes that carry it on, and an agent may undo its own work', () => {
  const it = desk()
  it.typeAndSave('Redis', 'Postgres')
  const typed = it.file()
  for (const next of [manual(typed), typed]) it.outside(next)
  expect(it.offers()).toEqual([])
  it.outside(draft)
  expect([it.file(), it.offers()]).toEqual([draft, [['Postgres', 'Redis']]])
})

test.each([
  ['wraps and indents it', `${draft}4. Add an index\n   on the query.\n`],
  ['adds words to it', `${draft}4. Add an index on the slow query.\n`],
  ['moves it', draft.replace('1. Keep', `${step}1. Keep`)],
])('nothing of a person’s step is set aside by a write that %s', (_name, next) => {
  const it = desk()
  it.typeAndSave('manual.\n', `manual.\n${step}`)
  it.outside(next)
  expect([it.file(), it.offers()]).toEqual([next, []])
  it.outside(draft)
  expect(it.offers().join()).toContain('Add an index')
})

test('a step that a person added and then deleted is on offer when a write brings it back', () => {
  const it = desk()
  it.typeAndSave('manual.\n', `manual.\n${step}`)
  it.typeAndSave(step, '')
  it.outside(draft + step)
  it.settle('put-back')
  expect(it.file()).toBe(draft)
})

test('putting back a move that a write undid loses no step', () => {
  const it = desk()
  it.typeAndSave(line, '')
  it.typeAndSave('1. Keep', `${line}1. Keep`)
  const moved = it.file()
  it.outside(draft)
  it.settle('put-back')
  expect(it.file()).toBe(moved)
})

test('putting back keeps the step that the agent added at the same place', () => {
  const it = desk()
  it.typeAndSave('manual.\n', `manual.\n${step}`)
  it.outside(`${draft}4. Ship it.\n`)
  it.settle('put-back')
  expect(it.file()).toBe(`${draft}${step}4. Ship it.\n`)
})

test('of a plan that is written anew, only the edited line is on offer', () => {
  const it = desk()
  it.typeAndSave('hit', 'miss')
  it.outside('# Cache the search\n\n- Queue one mail per order, and retry it twice.\n- Attach an invoice.\n')
  expect(it.offers()).toEqual([['\n2. Measure the miss rate.', '']])
})

test('words that are back by a later write, wholly or in part, or typed again, are not doubled', () => {
  const it = desk()
  it.typeAndSave('manual.\n', `manual.\n${step}`)
  it.outside(draft)
  it.outside(draft + step)
  expect(it.offers()).toEqual([])

  it.type('query.', 'query. Then time it.')
  const whole = it.text()
  writeFileSync(it.path, draft)
  it.bridge.sync()
  it.outside(draft + step)
  it.settle('put-back')
  expect(it.file()).toBe(whole)

  it.outside(draft)
  it.typeAndSave('manual.\n', whole.slice(whole.indexOf('manual.\n')))
  it.settle('put-back')
  expect(it.file()).toBe(whole)
})

test('typing that arrives after its words were replaced is set aside, and typing in the new words is not', () => {
  const it = desk()
  const client = new Y.Doc()
  function send(from, to) {
    const update = Y.encodeStateAsUpdate(from, Y.encodeStateVector(to))
    if (to === client) Y.applyUpdate(to, update)
    else it.bridge.receive(update, 'peer')
  }
  send(it.bridge.doc, client)
  edit(client, 'Redis', 'RedisJSON')
  it.outside(draft.replace('Redis', 'SQLite'))
  it.restart()
  send(client, it.bridge.doc)
  it.wait(1000)
  expect([it.file(), it.offers()]).toEqual([draft.replace('Redis', 'SQLite'), [['RedisJSON', 'SQLite']]])

  send(it.bridge.doc, client)
  edit(client, 'SQLite', 'SQLite3')
  edit(client, 'results in ', 'results in lib')
  send(client, it.bridge.doc)
  it.wait(1000)
  expect(it.file()).toBe(draft.replace('Redis', 'libSQLite3'))
})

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
])('an edit that %s, and arrives after it, is set aside', (_name, late, write, offers) => {
  const it = desk()
  const client = new Y.Doc()
  Y.applyUpdate(client, Y.encodeStateAsUpdate(it.bridge.doc))
  edit(client, ...late)
  it.outside(draft.replace(...write))
  it.bridge.receive(Y.encodeStateAsUpdate(client), 'peer')
  it.wait(1000)
  expect(it.file()).toBe(draft.replace(...write))
  expect(it.offers().map((sides) => sides.map((words) => words.trim()))).toEqual(offers)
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
  expect([it.file(), it.offers()]).toEqual([
    draft.replace(' Redis', 'SQLite').replace('the hit', 'their'),
    [],
  ])
})

/** A connected client with its caret after these words of the draft. Returns what types one key there. */
function typistAfter(it, words) {
  const client = new Y.Doc()
  Y.applyUpdate(client, Y.encodeStateAsUpdate(it.bridge.doc))
  client.on('update', (update, origin) => origin !== 'host' && it.bridge.receive(update, 'peer'))
  it.bridge.doc.on('update', (update) => Y.applyUpdate(client, update, 'host'))
  const text = textOf(client)
  let caret = Y.createRelativePositionFromTypeIndex(text, draft.indexOf(words) + words.length, -1)
  return (key) => {
    text.insert(Y.createAbsolutePositionFromRelativePosition(caret, client).index, key)
    const id = Y.createID(client.clientID, Y.getState(client.store, client.clientID) - 1)
    caret = new Y.RelativePosition(null, 'text', id, -1)
  }
}

test.each([
  ['replaces the word', 'Redis', 'Clu|ster', 'in ster SQLite for', () => draft.replace('Redis', 'SQLite')],
  ['removes the new line', 'a minute.', '\n   We sh|ould warm it.', '\nould warm it.\n2.', () => draft],
  ['trims the space', 'a minute.', ' We |should', 'We should', (text) => text.replace(/ $/m, '')],
])(
  'typing goes on in sight when a write %s, and putting back completes it',
  (_name, at, keys, seen, write) => {
    const it = desk()
    const type = typistAfter(it, at)
    for (const key of keys) {
      it.wait(400)
      if (key === '|') it.outside(write(it.file()))
      else type(key)
    }
    it.wait(400)
    expect(it.file()).toContain(seen)
    it.settle('put-back')
    expect(it.file()).toBe(draft.replace(at, at + keys.replace('|', '')))
  },
)

test.each([' We should ', '\n   - We should ', ' We sh'].flatMap((head) => [0, 400].map((ms) => [head, ms])))(
  'a sentence stays whole when %j goes and comes back, as in a rebase, %i ms after a keystroke',
  (head, pause) => {
    const it = desk()
    const type = typistAfter(it, 'a minute.')
    for (const key of head) type(key)
    it.wait(400)
    const stashed = it.file()
    it.outside(draft)
    for (const key of 'warm') type(key)
    it.wait(pause)
    it.outside(stashed)
    for (const key of ' it.') type(key)
    it.settle('put-back')
    it.settle('put-back')
    expect(it.file()).toBe(draft.replace('a minute.', `a minute.${head}warm it.`))
  },
)

test('a long line that a person copied is put back beside its twin', () => {
  const twin = `\n   ${'Keep each result under the whole query, in lower case. '.repeat(4)}Then rest.`
  const first = draft.replace('minute.', `minute.${twin}`)
  const it = desk(first)
  it.typeAndSave(twin, twin + twin)
  it.outside(`Revised.\n\n${first}`)
  it.settle('put-back')
  expect(it.file()).toBe(`Revised.\n\n${first.replace(twin, twin + twin)}`)
})

test('a word that is typed among those that putting back removes keeps its spaces', () => {
  const it = desk()
  it.typeAndSave('hit', 'miss')
  it.outside(draft.replace('hit rate', 'very best hit rate, and the miss rate'))
  it.typeAndSave('very', 'next')
  it.settle('put-back')
  expect(it.file()).toBe(draft.replace('hit rate', 'next best rate, and the miss rate'))
})
