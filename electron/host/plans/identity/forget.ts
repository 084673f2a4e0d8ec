import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import type * as Y from 'yjs'
import { normalise } from '#shared/plan/text'
import { Refusal } from '#shared/protocol/refusal'
import { reviewMaps, textOf } from '#shared/review/documents'
import { attempt, entriesOf, realPath } from '../../../project/files/disk'
import { textIfReadable } from '../../../project/files/text-file'
import { dataPath } from '../../../system/data-folder'
import { lastOnDisk } from './last-on-disk'
import { messageFileOf } from '../../../system/message-file'
import { screenshotFile } from '../../../system/screenshot-files'
import { sha256 } from '../../../system/sha256'
import type { Store } from '../../store/database'
import { planAt, tablesOfPlans, type PlanRow } from '../../store/plans'
import { deleteRecordsOf, records, rewriteRecordsOf } from '../../store/records'
import { roomsOf, StoredDoc } from '../../store/stored-doc'
import { deleteVersion, replaceSource, versionSource, versionsOf } from '../../store/versions'
import { blanked, blankerOf, type Blanker } from './blanking'

/** A long verdict is saved for its agent under the name of the plan or of the session. */
const messageFiles = (store: Store, { id, path }: PlanRow) =>
  [path, ...records(store, `sessions/${id}`).keys()].map((name) => messageFileOf(name))

/** Removes a closed plan from the store, with the copies of its text, feedback and screenshots in the data folder. */
export function erasePlan(store: Store, row: PlanRow): void {
  const { id, path } = row
  const texts = new Set(versionsOf(store, id).map(({ textHash }) => textHash))
  // An agent that has no file sends its plan's text, to be checked or reviewed, and that is saved here.
  const submitted = realPath(dataPath('submitted'))
  if (submitted)
    for (const copy of entriesOf(submitted, submitted).map((entry) => entry.path))
      if (copy === path || (!planAt(store, copy)?.kept && texts.has(sha256(textIfReadable(copy) ?? ''))))
        rmSync(copy, { force: true })
  for (const file of messageFiles(store, row)) rmSync(file, { force: true })
  for (const { name } of records(store, `screenshots/${id}`).all())
    rmSync(screenshotFile(name), { force: true })
  store.transaction(() => {
    for (const table of tablesOfPlans) store.run(`DELETE FROM ${table} WHERE plan = ?`, id)
    deleteRecordsOf(store, id)
    store.run('DELETE FROM plans WHERE id = ?', id)
  })
}

function blankReview(review: Y.Doc, blank: Blanker) {
  for (const map of Object.keys(reviewMaps(review)).map((name) => review.getMap(name)))
    for (const [key, value] of Object.entries(map.toJSON())) {
      const next: unknown = blanked(value, blank)
      if (JSON.stringify(next) !== JSON.stringify(value)) map.set(key, next)
    }
}

/** A draft is its field and its text. That of a new thread is JSON, with the quote that it is about. */
function blankDraft([field, text]: [string, string], blank: Blanker) {
  const thread = field.startsWith('new/') && attempt((): unknown => JSON.parse(text))
  return [field, thread ? JSON.stringify(blanked(thread, blank)) : blank(text)]
}

/** Removes every entry that has this text. Returns what blanks the words that are then in no text of the plan. */
function eraseEntries(store: Store, plan: string, version: number): Blanker {
  const source = versionSource(store, plan, version)
  const versions = versionsOf(store, plan)
  const present = [textOf(new StoredDoc(store, plan, 'text').doc).toJSON(), lastOnDisk(store, plan)]
  if (present.includes(normalise(source)))
    throw new Refusal('The plan still has this very text. Take the words out of the plan first.')

  const hash = versions.find(({ id }) => id === version)?.textHash
  const written = versions.findLast(({ cause }) => cause === 'opened' || cause === 'outside')
  const blankOwn = blankerOf(source, present)
  // The next round is compared with a round's text, and people's edits with what another program last wrote.
  // A merged entry is what keeps the write before it from guests.
  for (const entry of versions.filter(({ textHash }) => textHash === hash))
    if (entry.cause === 'round' || entry.cause === 'merged' || entry === written)
      replaceSource(store, plan, entry.id, blankOwn(versionSource(store, plan, entry.id)))
    else deleteVersion(store, plan, entry.id)
  const others = versions.filter(({ textHash }) => textHash !== hash)
  return blankerOf(source, [...present, ...others.map(({ id }) => versionSource(store, plan, id))])
}

/** Erases one entry of a closed plan's history. Returns what blanks its words, for the copies that are in memory. */
export function eraseVersion(store: Store, row: PlanRow, version: number): Blanker {
  const { id } = row
  const blank = store.transaction(() => {
    const blank = eraseEntries(store, id, version)
    for (const room of roomsOf(store, id)) {
      const stored = new StoredDoc(store, id, room)
      if (room !== 'text') blankReview(stored.doc, blank)
      stored.compact()
    }
    rewriteRecordsOf(store, id, ({ kind, value }) =>
      kind === 'drafts' ? blankDraft(value, blank) : kind === 'screenshots' ? value : blanked(value, blank),
    )
    return blank
  })
  for (const file of messageFiles(store, row).filter(existsSync))
    writeFileSync(file, blank(readFileSync(file, 'utf8')))
  return blank
}

/** Deleted rows stay readable in the database file and its log until both are written anew. */
export function wipeDeleted(store: Store): { uncleaned: string[] } {
  store.script('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)')
  const damaged = readdirSync(dataPath()).filter((name) => name.startsWith('planroom.db.damaged-'))
  return { uncleaned: damaged.map((name) => dataPath(name)) }
}
