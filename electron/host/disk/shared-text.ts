import type * as Y from 'yjs'
import { insertAt, normalise, replace, type TextChange } from '#shared/plan/text'
import type { FileStatus } from '#shared/protocol/plans'
import { Refusal } from '#shared/protocol/refusal'
import { lastPlace, resolveAnchor } from '#shared/review/anchors'
import { diffText } from '#shared/review/diff'
import { changeText, textOf } from '#shared/review/documents'
import type { Conflict } from '#shared/review/model'
import { restoreForm } from '../../project/line-ends'
import { identityOf } from '../../project/plan-file'
import { readPlanFile } from '../../project/text-file'
import type { Store } from '../store/database'
import { keepPlan } from '../store/plans'
import { records } from '../store/records'
import { StoredDoc } from '../store/stored-doc'
import { addVersion, keepReplaced, versionSource } from '../store/versions'
import { addSave, baseFrom, loadBase, type Base } from './bases'
import { LateTyping } from './late-typing'
import { mergeOutside } from './outside'

type Marks = Pick<FileStatus, 'conflicts' | 'outside'>

/**
 * A plan's live text, its base on disk and its conflicts. Each method is all or nothing: memory changes only after the
 * store has, so a crash or a full disk at any point leaves the three in agreement.
 */
export class SharedText {
  marks: Marks
  /** The base, as the file's characters. */
  onDisk: string
  readonly #store: Store
  readonly #plan: string
  readonly #stored: StoredDoc
  readonly #late: LateTyping
  readonly #marks: ReturnType<typeof records<Marks>>
  /** Set from just before the file is replaced until that is recorded. */
  readonly #saving: ReturnType<typeof records<true>>
  #base: Base
  /** A text that is or may be in the file, though the store has not recorded the save. */
  #unrecorded?: { text: string; certain: boolean }

  constructor(store: Store, plan: string, path: string) {
    this.#store = store
    this.#plan = plan
    this.#marks = records<Marks>(store, 'marks')
    this.#saving = records<true>(store, 'saving')
    this.#stored = new StoredDoc(store, plan, 'text')
    this.#late = new LateTyping(store, plan, this.doc, this)
    this.#base = loadBase(store, plan) ?? this.#seed(path)
    this.onDisk = restoreForm(this.#base.form, this.#base.text)
    this.marks = this.#marks.get(plan) ?? { conflicts: [] }
    if (this.#saving.get(plan)) this.#unrecorded = { text: this.#live, certain: false }
  }

  get doc(): Y.Doc {
    return this.#stored.doc
  }

  source(): string {
    return restoreForm(this.#base.form, this.#live)
  }

  receive(update: Uint8Array, origin: unknown): void {
    this.#late.receive(update, origin)
  }

  flush(): void {
    this.#stored.flush()
  }

  /** The file holds `source`. If that is news, it is merged. */
  read(path: string, source: string): void {
    if (this.#unrecorded) {
      const { text, certain } = this.#unrecorded
      this.#record(path, certain || source !== this.onDisk ? text : this.#base.text)
    }
    if (source === this.onDisk) return
    const { base, marks } = this.#stored.commit((fork) => {
      const write = { plan: this.#plan, path, base: this.#base, source }
      const { base, outside, changes, conflicts } = mergeOutside(this.#store, fork, write)
      this.#late.expect(fork, changes, conflicts)
      const found = conflicts.filter((conflict) => conflict !== undefined)
      keepPlan(this.#store, this.#plan, base.hash, identityOf(path))
      return {
        base,
        marks: this.#keep({ outside, conflicts: [...this.marks.conflicts, ...found] }),
      }
    }, this)
    this.#base = base
    this.marks = marks
    this.onDisk = source
  }

  /** Stores the text, calls `write` to put `source` in the file, and records that. Returns whether it was written. */
  save(path: string, source: string, write: () => boolean): boolean {
    // With the file ahead of the stored document, a returning client's edits would come in twice.
    this.#stored.flush(() => this.#saving.set(this.#plan, true))
    let written = false
    try {
      written = write()
    } finally {
      if (!written) this.#saving.delete(this.#plan)
    }
    if (!written) return false
    const text = this.#live
    this.#unrecorded = { text, certain: true }
    this.onDisk = source
    this.#record(path, text)
    return true
  }

  withdrawLateTyping(): void {
    if (!this.#late.waiting) return
    this.marks = this.#stored.commit((fork) => {
      keepReplaced(this.#store, this.#plan, this.source())
      const late = this.#late.withdraw(fork)
      const others = this.marks.conflicts.filter(({ id }) => !late.some((conflict) => conflict.id === id))
      return this.#keep({ ...this.marks, conflicts: [...others, ...late] })
    }, this)
    this.#late.forget()
  }

  restore(version: number): void {
    const text = normalise(versionSource(this.#store, this.#plan, version))
    this.#choose(diffText(this.#live, text), [])
  }

  resolveConflict(id: string, keep: 'ours' | 'theirs'): void {
    const conflict = this.marks.conflicts.find((each) => each.id === id)
    if (!conflict) throw new Refusal('That conflict is settled.')
    const others = this.marks.conflicts.filter((each) => each !== conflict)
    if (keep === 'theirs') return this.#choose([], others)
    const place = resolveAnchor(this.doc, conflict.anchor)
    // If the disk's words are gone too, whatever is there now is not what the person chose against.
    const point = () => lastPlace(this.doc, conflict.anchor)?.from ?? this.#live.length
    this.#choose([place ? replace(place, conflict.ours) : insertAt(point(), conflict.ours)], others)
  }

  get #live() {
    return textOf(this.doc).toJSON()
  }

  #seed(path: string) {
    const { source } = readPlanFile(path)
    const base = baseFrom(source)
    this.#stored.commit((fork) => {
      changeText(fork, [insertAt(0, base.text)], 'disk')
      addVersion(this.#store, this.#plan, 'opened', source)
      keepPlan(this.#store, this.#plan, base.hash, identityOf(path))
    }, this)
    return base
  }

  #record(path: string, text: string) {
    this.#base = this.#store.transaction(() => {
      const base = addSave(this.#store, this.#plan, this.#base, text)
      keepPlan(this.#store, this.#plan, base.hash, identityOf(path))
      this.#saving.delete(this.#plan)
      return base
    })
    if (!this.#unrecorded?.certain) this.onDisk = restoreForm(this.#base.form, this.#base.text)
    this.#unrecorded = undefined
  }

  /** A person's choice of text, and the conflicts that it leaves open. */
  #choose(changes: TextChange[], conflicts: Conflict[]) {
    this.marks = this.#stored.commit((fork) => {
      if (changes.length > 0) keepReplaced(this.#store, this.#plan, this.source())
      changeText(fork, changes, 'disk')
      return this.#keep({ ...this.marks, conflicts })
    }, this)
  }

  #keep(marks: Marks) {
    this.#marks.set(this.#plan, marks)
    return marks
  }
}
