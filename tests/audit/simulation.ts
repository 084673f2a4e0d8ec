/** Usage: tsx tests/audit/simulation.ts [runs] [first seed] */
import assert from 'node:assert/strict'
import {
  appendFileSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
  mkdirSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as Y from 'yjs'
import { normalise } from '#shared/plan/text'
import { textOf } from '#shared/review/documents'
import { DiskBridge } from '../../electron/host/disk/bridge'
import { listPlans } from '../../electron/host/listing'
import { openStore } from '../../electron/host/store/open'
import { versionSource, versionsOf } from '../../electron/host/store/versions'
import { readSettings } from '../../electron/project/settings'
import { virtualClock } from '../support/clock'
import { seeded } from '../support/seeded'

const eventsPerRun = 60

/** Every word is unique, and says who wrote it: `w` the first draft, `p` a person, `a` the agent. */
const wordsIn = (text) => text.match(/[wpa]\d+/g) ?? []

/** The real bridge, listing, files and SQLite, on a clock that the run controls. The network is a queue. */
class Run {
  clock = virtualClock()
  count = 0
  log = []
  /** Words that must end up somewhere, and people's words that may leave the text only by way of a conflict. */
  owed = new Set()
  guarded = new Set()
  /** Texts that the agent has read or written. */
  reads = []
  seen = new Set()
  /** The space that each word was typed after, and the spaces that people deleted, by their Yjs ids. */
  spaceBefore = new Map()
  deletedSpaces = new Set()

  constructor(seed, root, tally) {
    Object.assign(this, { root, tally }, seeded(seed))
    const line = () => `- ${Array.from({ length: 4 + this.below(6) }, () => this.word('w')).join(' ')}\n`
    this.ending = this.pick(['\n', '\n', '\r\n'])
    this.path = join(root, 'docs/plans/plan.md')
    mkdirSync(join(root, 'docs/plans'), { recursive: true })
    this.put(`# Plan\n\n${Array.from({ length: 8 + this.below(20) }, line).join('')}`)
    this.clients = [1, 2, 3].map((id) => ({
      doc: Object.assign(new Y.Doc(), { clientID: id }),
      up: [],
      down: [],
    }))
    for (const client of this.clients)
      client.doc.on('update', (update, origin) => origin !== 'host' && client.up.push(update))
    this.start()
    this.reads.push(this.file())
  }

  word = (writer) => `${writer}${++this.count}`
  file = () => normalise(readFileSync(this.path, 'utf8'))
  put = (text) => writeFileSync(this.path, text.replaceAll('\n', this.ending))
  history = () =>
    this.store.open
      ? versionsOf(this.store, this.id).map(({ id }) => versionSource(this.store, this.id, id))
      : this.lastHistory

  list() {
    const listed = listPlans(this.store, this.root, readSettings(this.root).settings, new Set(), new Map())
    assert.deepEqual(
      listed.map(({ row }) => row.id),
      [(this.id ??= listed[0].row.id)],
      'the plan lost its review',
    )
    return listed[0].row.path
  }

  start() {
    this.store = openStore(join(this.root, 'store.db'))
    this.store.script('PRAGMA synchronous = OFF')
    const path = this.list()
    const bridge = (this.bridge = new DiskBridge(this.store, this.id, path))
    bridge.doc.on('update', (update, origin) => {
      for (const client of this.clients) if (client !== origin) client.down.push(update)
    })
    bridge.events.on('status', () => this.note())
    this.note()
    for (const client of this.clients) {
      client.up = [Y.encodeStateAsUpdate(client.doc, Y.encodeStateVector(bridge.doc))]
      client.down = [Y.encodeStateAsUpdate(bridge.doc, Y.encodeStateVector(client.doc))]
    }
  }

  note() {
    const { conflicts, outside } = this.bridge.status
    for (const { ours } of conflicts) for (const word of wordsIn(ours)) this.guarded.delete(word)
    const news = [
      ...conflicts.map(({ id }) => [id, 'conflict']),
      ...(outside ? [[outside.written, outside.kind]] : []),
    ]
    for (const [key, kind] of news) {
      if (this.seen.has(key)) continue
      this.seen.add(key)
      this.tally(`seen as ${kind}`)
      this.log.push(`  seen as ${kind}`, `  live ${JSON.stringify(textOf(this.bridge.doc).toJSON())}`)
      // A revert is followed, and says so.
      if (kind === 'revert')
        this.unguard(versionSource(this.store, this.id, outside.before), textOf(this.bridge.doc).toJSON())
    }
  }

  unguard(before, after) {
    const left = new Set(wordsIn(after))
    for (const word of wordsIn(before)) if (!left.has(word)) this.guarded.delete(word)
  }

  deliver(client) {
    if (client.up.length) this.log.push(`  client ${client.doc.clientID} is heard`)
    for (const update of client.up.splice(0)) this.bridge.receive(update, client)
    for (const update of client.down.splice(0)) Y.applyUpdate(client.doc, update, 'host')
  }

  /** One change at a word: the text to remove, and what to put there. */
  change(text, writer) {
    const { 0: old, index } = this.pick([...text.matchAll(/(?:[wpa]\d+)+|Plan$/gm)])
    const word = this.word(writer)
    const lineEnd = (text + '\n').indexOf('\n', index)
    if (old === 'Plan' || this.chance(25)) return [lineEnd, 0, `\n- ${word}`]
    if (this.chance(50)) return [index + old.length, 0, ` ${word}`]
    return this.chance(75) ? [index, old.length, word] : [index - 1, old.length + 1, '']
  }

  type() {
    const client = this.pick(this.clients)
    const text = textOf(client.doc)
    if (text.length === 0) return this.deliver(client)
    const [at, length, insert] = this.change(text.toJSON(), 'p')
    const removed = text.toJSON().slice(at, at + length)
    const after = text.toJSON().slice(Math.max(0, at - 12), at)
    this.log.push(`  client ${client.doc.clientID}: ${JSON.stringify([after, removed, insert])}`)
    for (const words of [this.owed, this.guarded]) {
      for (const word of wordsIn(removed)) words.delete(word)
      for (const word of wordsIn(insert)) words.add(word)
    }
    const idAt = (index) => JSON.stringify(Y.createRelativePositionFromTypeIndex(text, index).item)
    if (removed && insert) this.spaceBefore.set(insert, idAt(at - 1))
    if (!insert) this.deletedSpaces.add(idAt(at))
    client.doc.transact(() => (text.delete(at, length), text.insert(at, insert)))
    if (this.chance(80)) this.deliver(client)
  }

  /** The agent's next text, which always has a new word, so that it is never a revert by chance. */
  revise(read) {
    let text = read
    const first = this.count
    for (
      let left = 1 + this.below(this.chance(15) ? 25 : 3);
      left > 0 || !text.includes(`a${this.count}`);
      left--
    ) {
      const [at, length, insert] = this.change(text, 'a')
      text = text.slice(0, at) + insert + text.slice(at + length)
    }
    this.unguard(read, text)
    return { text, fresh: wordsIn(text).filter((word) => Number(word.slice(1)) > first) }
  }

  overwrite({ text, fresh }, write = this.put) {
    // Nobody can keep a write that another replaced before it was ever read.
    if (
      this.last &&
      !this.history().some((source) => normalise(source) === this.last.text) &&
      this.file() === this.last.text
    )
      for (const word of this.last.fresh) this.owed.delete(word)
    this.log.push(`  ${JSON.stringify(text)}`)
    write(text)
    for (const word of fresh) this.owed.add(word)
    this.last = { text, fresh }
    this.reads.push(text)
  }

  /** The watcher's event, which one time in three is dropped. */
  hear() {
    if (this.chance(33)) this.tally('dropped event')
    else this.bridge.changed()
  }

  stop(how) {
    if (how === 'quit') this.bridge.close()
    else if (how === 'crash while saving') this.dieAtCommit(1 + this.below(3))
    this.clock.dropTimers()
    this.lastHistory = this.history()
    this.store.close()
  }

  /** From the chosen commit on, nothing reaches the store, as if the process had died there. */
  dieAtCommit(left) {
    const script = this.store.script.bind(this.store)
    this.store.script = (sql) => {
      if (sql === 'COMMIT' && --left <= 0) throw new Error('killed')
      script(sql)
    }
    this.bridge.sync()
  }

  events = {
    typing: [38, () => this.type()],
    pause: [22, () => this.clock.wait(this.pick([20, 100, 350, 1200]))],
    delivery: [8, () => this.deliver(this.pick(this.clients))],
    read: [5, () => this.reads.push(this.file())],
    rewrite: [7, () => (this.overwrite(this.revise(this.file())), this.hear())],
    'stale write': [7, () => (this.overwrite(this.revise(this.pick(this.reads.slice(-3)))), this.hear())],
    revert: [1, () => (this.overwrite({ text: this.reads[0], fresh: [] }), this.hear())],
    'truncate, then write': [
      3,
      () =>
        this.overwrite(this.revise(this.file()), (text) => {
          const cut = this.pick([0, this.below(text.length - 30)])
          this.put(text.slice(0, cut))
          this.hear()
          this.type()
          this.clock.wait(this.pick([20, 400, 800]))
          appendFileSync(this.path, text.slice(cut).replaceAll('\n', this.ending))
          this.hear()
        }),
    ],
    rename: [
      2,
      () => {
        this.clock.wait(20)
        renameSync(this.path, (this.path = join(this.root, `docs/plans/${this.word('n')}.md`)))
        if (this.chance(50)) this.overwrite(this.revise(this.file()))
        this.clock.wait(this.pick([0, 500, 2500]))
        this.bridge.moved(this.list())
      },
    ],
    restart: [
      4,
      () => {
        const how = this.pick(['quit', 'crash', 'crash while saving'])
        this.tally(how)
        this.log.push(`  ${how}`)
        this.stop(how)
        if (this.chance(50)) this.overwrite(this.revise(this.file()))
        this.start()
      },
    ],
    choice: [
      3,
      () => {
        const [conflict] = this.bridge.status.conflicts
        if (conflict) this.bridge.resolveConflict(conflict.id, 'theirs')
      },
    ],
  }

  play() {
    const deck = Object.entries(this.events).flatMap(([name, [weight]]) => Array(weight).fill(name))
    for (let left = eventsPerRun; left > 0; left--) {
      const name = this.pick(deck)
      this.log.push(name)
      this.tally(name)
      this.events[name][1]()
    }
    for (let round = 0; round < 2; round++) {
      for (const client of this.clients) this.deliver(client)
      this.clock.wait(2500)
    }
    for (const client of this.clients) this.deliver(client)
  }

  judge() {
    const text = this.file()
    assert.equal(this.bridge.status.state, 'saved')
    assert.equal(readFileSync(this.path, 'utf8'), text.replaceAll('\n', this.ending), 'line ends changed')
    for (const { doc } of [this.bridge, ...this.clients]) assert.equal(textOf(doc).toJSON(), text)
    const words = wordsIn(text)
    const conflicts = this.bridge.status.conflicts.map(({ ours }) => ours)
    const anywhere = new Set(wordsIn([text, ...conflicts, ...this.history()].join(' ')))
    assert.deepEqual(
      [...this.owed].filter((word) => !anywhere.has(word)),
      [],
      'edits are lost',
    )
    const gone = [...this.guarded].filter((word) => !words.includes(word))
    assert.deepEqual(gone, [], 'edits left the text with no conflict')
    const doubled = words.filter((word, index) => words.indexOf(word) < index)
    assert.deepEqual(doubled, [], 'words are doubled')
    // One person may delete a word and its space while another retypes the word. That is typing together.
    const blends = [...text.matchAll(/a\d+(?=(p\d+))|p\d+(?=(a\d+))/g)]
      .filter(([, typed]) => !this.deletedSpaces.has(this.spaceBefore.get(typed)))
      .map((match) => match.join(''))
    assert.deepEqual(blends, [], 'words ran together')
  }
}

/** Returns how often each kind of event happened, and the runs that ended wrongly. */
export function simulate(runs, firstSeed = 1) {
  const counts = {}
  const failures = []
  for (let seed = firstSeed; seed < firstSeed + runs; seed++) {
    const root = realpathSync(mkdtempSync(join(tmpdir(), 'planroom-simulation-')))
    const run = new Run(seed, root, (name) => (counts[name] = (counts[name] ?? 0) + 1))
    try {
      run.play()
      run.judge()
    } catch (error) {
      failures.push({
        seed,
        message: `${error.message.split('\n')[0]} ${JSON.stringify(error.actual)}`,
        log: [...run.log, run.file()],
      })
    } finally {
      run.clock.restore()
      run.store.close()
      rmSync(root, { recursive: true })
    }
  }
  return { counts, failures }
}

if (process.argv[1] === import.meta.filename) {
  const runs = Number(process.argv[2] ?? 2000)
  const { counts, failures } = simulate(runs, Number(process.argv[3] ?? 1))
  console.table(counts)
  for (const { seed, message, log } of failures)
    console.log(`Seed ${seed}: ${message}`, runs === 1 ? `\n${log.join('\n')}` : '')
  console.log(`${runs - failures.length} of ${runs} runs ended in step, with nothing lost.`)
  process.exitCode = failures.length > 0 ? 1 : 0
}
