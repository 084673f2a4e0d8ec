import { existsSync } from 'node:fs'
import { createNanoEvents } from 'nanoevents'
import * as Y from 'yjs'
import { normalise } from '#shared/plan/text'
import type { FileStatus } from '#shared/protocol/plans'
import { messageOf, Refusal } from '#shared/protocol/refusal'
import { diffText } from '#shared/review/diff'
import { changeText, textOf } from '#shared/review/documents'
import { restoreForm } from '../../project/line-ends'
import { readPlanFile, writePlanFile } from '../../project/plan-file'
import type { Store } from '../store/database'
import { keepPlan } from '../store/plans'
import { records } from '../store/records'
import { StoredDoc } from '../store/stored-doc'
import { addVersion, versionSource } from '../store/versions'

/** The file as it last stood on disk, and the document's state with that text. */
interface Base {
  source: string
  state: string
}

/** Keeps one plan's text room and its file in step. */
export class DiskBridge {
  status: FileStatus = { state: 'saved', conflicts: [] }
  readonly events = createNanoEvents<{ status(): void }>()
  readonly #store: Store
  readonly #plan: string
  readonly #stored: StoredDoc
  #base?: Base
  #timer?: NodeJS.Timeout
  path: string

  /** Throws, saying why, when the file cannot be read and the store has no text for it either. */
  constructor(store: Store, plan: string, path: string) {
    this.#store = store
    this.#plan = plan
    this.path = path
    this.#stored = new StoredDoc(store, plan, 'text')
    this.#base = records<Base>(store, 'base').get(plan)
    if (!this.#base) this.#merge(readPlanFile(path).source)
    this.sync()
    this.doc.on('update', (_update, origin) => {
      if (origin === this) return
      this.#timer ??= setTimeout(() => this.sync(), 300)
      if (this.status.state === 'saved') this.#enter('saving')
    })
  }

  get doc(): Y.Doc {
    return this.#stored.doc
  }

  /** The text as it would be saved, with the file's line ends and byte order mark. */
  source(): string {
    return restoreForm(this.#base?.source ?? '', textOf(this.doc).toJSON())
  }

  /** The watcher saw the file change. */
  changed(): void {
    this.sync()
  }

  moved(path: string): void {
    this.path = path
    this.sync()
  }

  /** Merges the file, then saves. Afterwards the state is `saved` only if the file holds `source()`. */
  sync({ recreate = false } = {}): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    try {
      this.#stored.flush()
      const onDisk = existsSync(this.path) ? readPlanFile(this.path).source : undefined
      if (onDisk === undefined && !recreate)
        return this.#enter('deleted', 'The file was deleted. Its text is kept here.')
      if (onDisk !== undefined && onDisk !== this.#base?.source) this.#merge(onDisk)
      const source = this.source()
      if (source !== onDisk) {
        writePlanFile(this.path, source)
        this.#rebase(source, this.doc)
      }
      this.#enter('saved')
    } catch (error) {
      this.#enter('failed', messageOf(error))
    }
  }

  /** Puts an entry of the history back, keeping the present text there first. */
  restore(version: number): void {
    const text = normalise(versionSource(this.#store, this.#plan, version))
    addVersion(this.#store, this.#plan, 'replaced', this.source())
    changeText(this.doc, diffText(textOf(this.doc).toJSON(), text), 'restore')
    this.sync()
  }

  resolveConflict(id: string, _keep: 'ours' | 'theirs'): void {
    if (!this.status.conflicts.some((conflict) => conflict.id === id))
      throw new Refusal('That conflict is settled.')
  }

  close(): void {
    this.sync()
    this.doc.destroy()
  }

  #merge(source: string) {
    const fork = new Y.Doc()
    if (this.#base) Y.applyUpdate(fork, Buffer.from(this.#base.state, 'base64'))
    changeText(fork, diffText(textOf(fork).toJSON(), normalise(source)), this)
    Y.applyUpdate(this.doc, Y.encodeStateAsUpdate(fork), this)
    addVersion(this.#store, this.#plan, this.#base ? 'outside' : 'opened', source)
    this.#rebase(source, fork)
  }

  #rebase(source: string, doc: Y.Doc) {
    const base = (this.#base = { source, state: Buffer.from(Y.encodeStateAsUpdate(doc)).toString('base64') })
    this.#stored.flush(() => {
      keepPlan(this.#store, this.#plan)
      records<Base>(this.#store, 'base').set(this.#plan, base)
    })
  }

  #enter(state: FileStatus['state'], message?: string) {
    this.status = { ...this.status, state, message }
    this.events.emit('status')
  }
}
