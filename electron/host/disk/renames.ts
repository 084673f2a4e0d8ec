import { readFileSync } from 'node:fs'
import type { Store } from '../store/database'
import type { PlanRow } from '../store/plans'
import { records } from '../store/records'

/** Pairs kept plans whose files are gone with the unopened files that they became. */
export function findRenames(store: Store, missing: PlanRow[], unclaimed: string[]): Map<PlanRow, string> {
  const renames = new Map<PlanRow, string>()
  const left = new Set(unclaimed)
  for (const row of missing) {
    const source = records<{ source: string }>(store, 'base').get(row.id)?.source
    const path = [...left].find((candidate) => readFileSync(candidate, 'utf8') === source)
    if (path && left.delete(path)) renames.set(row, path)
  }
  return renames
}
