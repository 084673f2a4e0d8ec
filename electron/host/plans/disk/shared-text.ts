import { nanoid } from 'nanoid'
import * as Y from 'yjs'
import { applyChanges, inTextOrder, insertAt, normalise, replace, type TextChange } from '#shared/plan/text'
import type { SetAsideChoice } from '#shared/protocol/plans'
import { pinAnchor } from '#shared/review/anchors/anchors'
import { diffText } from '#shared/review/text/diff'
import { changeText, textOf } from '#shared/review/documents'
import { restoreForm } from '../../../project/files/line-ends'
import { identityOf } from '../../../project/files/plan-file'
import { readPlanFile } from '../../../project/files/text-file'
import { sha256 } from '../../../system/sha256'
import type { Store } from '../../store/database'
import { takeFormat1 } from '../../store/format-1'
import { markKept } from '../../store/plans'
import type { RecordValue } from '../../store/record-kinds'
import { records } from '../../store/records'
import { StoredDoc } from '../../store/stored-doc'
import { addVersion, keepReplaced, versionSource, versionsOf } from '../../store/versions'
import { LateEdits } from './late-edits'
import { landed, mergeTexts } from './merge'
import {
  afterWrite,
  changePassages,
  mergeLate,
  passagesFor,
  passagesIn,
  passagesOf,
  placeOf,
  putBack,
} from './notices'
import { removedEdits } from './removed-edits'
import { caretsIn, hasTyped, keystrokeAt, returningHalves, typeOn, type Caret } from './typing-on'
import { hasWord } from './words'

type Marks = RecordValue<'set-aside'>
type Unsaved = RecordValue<'unsaved'>

/** The status travels with every save, so it marks only this many insertions. The history has them all. */
const markedInsertions = 500
const keptDeletions = 100

/** The text that a plan's file last had, for a plan that need not be open. */
export function lastOnDisk(store: Store, plan: string): string {
  const text = textOf(new StoredDoc(store, plan, 'text').doc).toJSON()
  return applyChanges(text, records(store, 'unsaved').get(plan)?.onDisk ?? [])
}

/**
 * A plan's live text, the text that was last on disk, and what is set aside. Each method is all or nothing: memory
 * changes only after the store has, so a crash or a full disk at any point leaves the three in agreement.
 */
export class SharedText {
  marks: Marks
  /** The file's characters, as they were last read or written. */
  onDisk: string
  readonly #store: Store
  readonly #plan: string
  readonly #stored: StoredDoc
  readonly #late: LateEdits
  /** What another program last wrote. Its line ends and byte order mark are those of every save. */
  #written: string
  #saving?: string
  #carets: Caret[] = []
  /** The store lacks something of the document or of the file. */
  #behind = false

  constructor(store: Store, plan: string, path: string) {
    this.#store = store
    this.#plan = plan
    this.#stored = new StoredDoc(store, plan, 'text')
    this.#late = new LateEdits(store, plan)
    const written = versionsOf(store, plan).findLast(({ cause }) => cause === 'opened' || cause === 'outside')
    this.#written = written ? versionSource(store, plan, written.id) : this.#seed(path)
    const { onDisk, saving } = records(store, 'unsaved').get(plan) ?? store.transaction(() => this.#upgrade())
    this.onDisk = restoreForm(this.#written, applyChanges(this.#live, onDisk))
    this.#saving = saving && applyChanges(this.#live, saving)
    this.marks = records(store, 'set-aside').get(plan) ?? { setAside: [] }
    this.doc.on('update', (_update, origin) => (this.#behind ||= origin !== this))
  }

  get doc(): Y.Doc {
    return this.#stored.doc
  }

  source(): string {
    return restoreForm(this.#written, this.#live)
  }

  /** Applies a client's update. If it needs mending and the store fails, it stays as it was typed. */
  receive(update: Uint8Array, origin: unknown): void {
    const { doc } = this
    const goesOn = (caret: Caret) => hasTyped(doc, caret) && keystrokeAt(doc, caret) !== undefined
    const late = this.#late.receive(doc, update, origin, (id) =>
      this.#carets.some((caret) => Y.compareIDs(caret.next, id) && goesOn(caret)),
    )
    const typingOn = this.#carets.filter(goesOn)
    this.#carets = this.#carets.filter((caret) => !hasTyped(doc, caret))
    if (!late && typingOn.length === 0) return
    this.#store.attempt(() =>
      this.#change((fork) => {
        const { setAside, outside } = this.marks
        if (!late) return typingOn.reduce((notices, caret) => typeOn(fork, caret, notices), setAside)
        return mergeLate(doc, fork, late, setAside, { id: nanoid(), at: outside?.at ?? Date.now() })
      }),
    )
  }

  /** `path` is given while the file there holds `onDisk`. */
  flush(path?: string): void {
    if (!this.#behind) return
    this.#stored.flush(() => {
      this.#keepUnsaved(this.doc)
      if (path) markKept(this.#store, this.#plan, sha256(normalise(this.onDisk)), identityOf(path))
    })
    this.#behind = false
  }

  /** The file holds `source`. If that is news, it is merged with the unsaved typing. */
  read(path: string, source: string): void {
    if (this.#saving !== undefined) {
      if (source !== this.onDisk) this.onDisk = restoreForm(this.#written, this.#saving)
      this.#saving = undefined
      this.#behind = true
    }
    if (source === this.onDisk) return
    // The first half of a sentence rejoins the rest before the merge, which would take the two for rivals.
    const wasSaved = this.source() === this.onDisk
    this.settle(returningHalves(this.doc, this.marks.setAside, normalise(source)), 'put-back')
    if (wasSaved) this.onDisk = this.source()
    this.marks = this.#stored.commit((fork) => {
      const marks = this.#late.record(fork, () => this.#merge(fork, source))
      this.#keepUnsaved(fork, source)
      markKept(this.#store, this.#plan, sha256(normalise(source)), identityOf(path))
      return this.#keep(marks)
    }, this)
    this.#written = this.onDisk = source
  }

  /** Stores the text, calls `write` to put `source` in the file, and records that. Returns whether it was written. */
  save(path: string, source: string, write: () => boolean): boolean {
    // With the file ahead of the stored document, a returning client's edits would come in twice.
    this.#stored.flush(() => this.#keepDeleted(this.#keepUnsaved(this.doc, this.onDisk, this.#live).onDisk))
    this.#behind = true
    let written = false
    try {
      written = write()
      if (written) [this.onDisk, this.#saving] = [source, undefined]
    } finally {
      this.flush(written ? path : undefined)
    }
    return written
  }

  restore(version: number): void {
    const text = normalise(versionSource(this.#store, this.#plan, version))
    if (text === this.#live) return
    keepReplaced(this.#store, this.#plan, this.source())
    this.#change((fork) => {
      const changes = diffText(this.#live, text)
      changeText(fork, changes, 'disk')
      return afterWrite(this.marks.setAside, this.doc, fork, changes).notices
    })
  }

  /** Passages that are settled already are passed over, so that the command is safe to repeat. */
  settle(ids: string[], choice: SetAsideChoice): void {
    const chosen = passagesOf(this.marks.setAside).filter(({ id }) => ids.includes(id))
    if (chosen.length === 0) return
    this.#change((fork) => {
      if (choice === 'put-back') putBack(fork, chosen)
      return changePassages(this.marks.setAside, (passage) => (chosen.includes(passage) ? [] : passage))
    })
  }

  get #live() {
    return textOf(this.doc).toJSON()
  }

  #merge(fork: Y.Doc, source: string): Marks {
    const [base, live, disk] = [normalise(this.onDisk), this.#live, normalise(source)]
    const carried = records(this.#store, 'carried')
    const unedited = applyChanges(normalise(this.#written), carried.get(this.#plan) ?? [])
    const deleted = (records(this.#store, 'deleted').get(this.#plan) ?? []).map((anchor) =>
      replace(placeOf(this.doc, { anchor }), anchor.quote),
    )
    const open = passagesOf(this.marks.setAside).map((passage) => placeOf(this.doc, passage))
    const { changes, edits } = removedEdits({ live, unedited, deleted, open }, mergeTexts(base, live, disk))
    const before = keepReplaced(this.#store, this.#plan, this.source())
    addVersion(this.#store, this.#plan, 'outside', source)
    changeText(fork, changes, 'disk')
    const merged = textOf(fork).toJSON()
    if (merged !== disk) addVersion(this.#store, this.#plan, 'merged', restoreForm(source, merged))

    const notice = { id: nanoid(), at: Date.now() }
    const named = changes.map((change) => ({ ...change, id: nanoid() }))
    this.#carets.push(...caretsIn(this.doc, named))
    const { notices, returned } = afterWrite(this.marks.setAside, this.doc, fork, changes)
    let end = 0
    const lasting = inTextOrder([...edits, ...returned]).map(({ from, to, insert }) => ({
      from: Math.max(from, end),
      to: (end = Math.max(to, end)),
      insert,
    }))
    carried.set(this.#plan, diffText(disk, applyChanges(textOf(fork).toJSON(), lasting)))

    const passages = passagesFor(fork, named)
    const anchors = landed(changes)
      .filter(({ insert }) => insert.trim())
      .slice(0, markedInsertions)
      .map((range) => ({ ...pinAnchor(fork, range), quote: range.insert.slice(0, 40) }))
    return {
      setAside: passages.length > 0 ? [...notices, { ...notice, passages }] : notices,
      outside: { at: notice.at, anchors, before },
    }
  }

  #seed(path: string) {
    const { source } = readPlanFile(path)
    const text = normalise(source)
    this.#stored.commit((fork) => {
      changeText(fork, [insertAt(0, text)], 'disk')
      addVersion(this.#store, this.#plan, 'opened', source)
      records(this.#store, 'unsaved').set(this.#plan, { onDisk: [] })
      markKept(this.#store, this.#plan, sha256(text), identityOf(path))
    }, this)
    return source
  }

  #upgrade(): Unsaved {
    const { onDisk, wasSaving, conflicts } = takeFormat1(this.#store, this.#plan, this.doc, this.#written)
    const passageAt = passagesIn(this.doc)
    const setAside = conflicts.map(({ at, ofWrite }) => ({
      id: nanoid(),
      at,
      passages: ofWrite.map(({ id, place, ours }) => passageAt(id, place, ours)),
    }))
    this.#keep({ setAside })
    return this.#keepUnsaved(this.doc, onDisk, wasSaving ? this.#live : undefined)
  }

  /** Changes the text and what is set aside together. */
  #change(change: (fork: Y.Doc) => Marks['setAside']) {
    this.marks = this.#stored.commit((fork) => {
      const setAside = this.#late.record(fork, () => change(fork))
      this.#keepUnsaved(fork)
      return this.#keep({ ...this.marks, setAside })
    }, this)
  }

  /** Must go with every storing of the document, since the record is relative to it. */
  #keepUnsaved(doc: Y.Doc, onDisk = this.onDisk, saving = this.#saving) {
    const text = textOf(doc).toJSON()
    const unsaved: Unsaved = { onDisk: diffText(text, normalise(onDisk)) }
    if (saving !== undefined) unsaved.saving = diffText(text, saving)
    records(this.#store, 'unsaved').set(this.#plan, unsaved)
    return unsaved
  }

  /** If people delete words that they had typed too, this is the only trace of them. */
  #keepDeleted(undoing: TextChange[]) {
    const fresh = undoing
      .filter(({ from, to, insert }) => hasWord.test(insert) && !this.#live.slice(from, to).includes(insert))
      .slice(-keptDeletions)
      .map((change) => ({ ...pinAnchor(this.doc, change), quote: change.insert.slice(0, 2000) }))
    if (fresh.length === 0) return
    const deleted = records(this.#store, 'deleted')
    deleted.set(this.#plan, [...(deleted.get(this.#plan) ?? []), ...fresh].slice(-keptDeletions))
  }

  #keep(marks: Marks) {
    records(this.#store, 'set-aside').set(this.#plan, marks)
    return marks
  }
}
