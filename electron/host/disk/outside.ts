import { nanoid } from 'nanoid'
import type * as Y from 'yjs'
import type { FileStatus } from '#shared/protocol/plans'
import { createAnchor, pinAnchor } from '#shared/review/anchors'
import { diffText } from '#shared/review/diff'
import { changeText, textOf } from '#shared/review/documents'
import type { Conflict } from '#shared/review/model'
import { restoreForm } from '../../project/line-ends'
import type { Store } from '../store/database'
import { addVersion, keepReplaced, versionsOf } from '../store/versions'
import { addWrite, baseFrom, wasOnDisk, writesOf, type Base } from './bases'
import { isCheckout } from './checkout'
import { contested, landed, mergeTexts, type Incoming } from './merge'
import { patchesOf, type Patch } from './patches'
import { unreadWrites, withoutSaves } from './stale'

type Outside = NonNullable<FileStatus['outside']>

/** The status travels with every save, so it marks only this many insertions. The history has them all. */
const markedInsertions = 500

interface OutsideWrite {
  plan: string
  path: string
  base: Base
  source: string
}

interface Origin {
  /** The text to merge from. */
  text: string
  revert?: boolean
  /** The text without the edits that the writer may have removed on purpose, or may never have read. */
  doubted?: string
}

/** A revert is meant, so it counts as made from the latest text. */
function originOf(
  store: Store,
  { plan, path, base, source }: OutsideWrite,
  next: Base,
  patches: Patch[],
): Origin {
  if (next.hash === base.hash) return { text: base.text }
  if (wasOnDisk(store, plan, next.hash)) return { text: base.text, revert: true }
  const writes = writesOf(store, plan)
  const toldAt = versionsOf(store, plan).findLast(({ cause }) => cause === 'round')?.at ?? 0
  const unread = writes.slice(0, unreadWrites(next.text, patches, writes, toldAt))
  const text = withoutSaves(base.text, unread)
  if (text === base.text) return { text }
  if (isCheckout(path, source)) return { text: base.text, revert: true }

  // A verdict tells the agent of the edits before it. It has missed them only if there are several and it shows none.
  const untold = unread.filter(({ at }) => at > toldAt)
  if (untold.length === unread.length || unread.some(({ writer }) => writer === 'outside')) return { text }
  const told = withoutSaves(base.text, untold)
  const showsSome = writes[unread.length]?.writer === 'people'
  return showsSome || patchesOf(text, diffText(text, told)).length === 1
    ? { text: told, doubted: text }
    : { text }
}

/** Merges what another program wrote into a fork of the text, and records it. `conflicts` has a place for each change. */
export function mergeOutside(store: Store, fork: Y.Doc, write: OutsideWrite) {
  const { plan, base, source } = write
  const live = textOf(fork).toJSON()
  const next = baseFrom(source)
  const sinceBase = diffText(base.text, next.text)
  const patches = patchesOf(base.text, sinceBase)
  const origin = originOf(store, write, next, patches)
  const stale = origin.text !== base.text
  const merged = origin.text === live && !stale ? sinceBase : mergeTexts(origin.text, live, next.text)
  const changes: Incoming[] = origin.doubted === undefined ? merged : contested(origin.doubted, live, merged)

  const before = keepReplaced(store, plan, restoreForm(base.form, live))
  const written = addVersion(store, plan, 'outside', source)
  addWrite(store, plan, base, { writer: 'outside', patches })
  changeText(fork, changes, 'disk')

  const text = textOf(fork).toJSON()
  const at = Date.now()
  const arrived = landed(changes)
  const conflicts = arrived.map(({ ours, insert, ...range }): Conflict | undefined =>
    ours === undefined
      ? undefined
      : { id: nanoid(), anchor: createAnchor(fork, range, text), ours, theirs: insert, at },
  )
  const anchors = arrived
    .filter(({ insert }) => insert)
    .slice(0, markedInsertions)
    .map((range) => ({ ...pinAnchor(fork, range, text), quote: range.insert.slice(0, 40) }))
  const kind = origin.revert ? 'revert' : stale && text !== next.text ? 'stale' : 'write'
  const outside: Outside = { at, kind, anchors, before, written }
  return { base: next, outside, changes, conflicts }
}
