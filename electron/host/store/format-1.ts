import * as v from 'valibot'
import type * as Y from 'yjs'
import { applyChanges, normalise, replace } from '#shared/plan/text'
import { lastPlace, resolveAnchor } from '#shared/review/anchors/anchors'
import { textOf } from '#shared/review/documents'
import type { Store } from './database'
import { records } from './records'

/** `[from, before, after]` */
const storedPatches = v.pipe(
  v.string(),
  v.parseJson(),
  v.array(v.tuple([v.number(), v.string(), v.string()])),
)

/**
 * Takes out of the store what format 1 kept of a plan's file, for the caller to store anew in the same transaction.
 * That format logged each save as patches to `written`, the latest text that another program wrote, or to a checkpoint.
 */
export function takeFormat1(store: Store, plan: string, doc: Y.Doc, written: string) {
  const writes = store.all<{ writer: string; data: ArrayBuffer; checkpoint: ArrayBuffer | null }>(
    'SELECT writer, data, checkpoint FROM writes WHERE plan = ? ORDER BY id',
    plan,
  )
  const whole = writes.findLastIndex(({ writer, checkpoint }) => writer === 'outside' || checkpoint)
  const checkpoint = writes[whole]?.checkpoint
  let onDisk = checkpoint ? store.unpack(checkpoint).toString() : normalise(written)
  for (const { data } of writes.slice(whole + 1)) {
    const patches = v.parse(storedPatches, store.unpack(data).toString())
    const changes = patches.map(([from, before, insert]) => ({ from, to: from + before.length, insert }))
    onDisk = applyChanges(onDisk, changes)
  }
  const [marks, saving] = [records(store, 'marks'), records(store, 'saving')]
  const conflicts = (marks.get(plan)?.conflicts ?? []).map(({ anchor, ours, at }) => {
    const point = lastPlace(doc, anchor)?.from ?? 0
    const place = resolveAnchor(doc, anchor) ?? { from: point, to: point }
    return { at, withOurs: applyChanges(textOf(doc).toJSON(), [replace(place, ours)]) }
  })
  const taken = { onDisk, conflicts, wasSaving: saving.get(plan) === true }
  marks.delete(plan)
  saving.delete(plan)
  store.run('DELETE FROM records WHERE kind = ?', `replaced/${plan}`)
  store.run('DELETE FROM writes WHERE plan = ?', plan)
  return taken
}
