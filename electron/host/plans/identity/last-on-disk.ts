import { applyChanges } from '#shared/plan/text'
import { textOf } from '#shared/review/documents'
import type { Store } from '../../store/database'
import { records } from '../../store/records'
import { StoredDoc } from '../../store/stored-doc'

/** The text that a plan's file last had, for a plan that need not be open. */
export function lastOnDisk(store: Store, plan: string): string {
  const text = textOf(new StoredDoc(store, plan, 'text').doc).toJSON()
  return applyChanges(text, records(store, 'unsaved').get(plan)?.onDisk ?? [])
}
