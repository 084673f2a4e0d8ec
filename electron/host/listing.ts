import { existsSync } from 'node:fs'
import type { PlanEntry, ReviewState } from '#shared/protocol/plans'
import { describePlan, findPlans } from '../project/find-plans'
import type { FoundPlan, ProjectSettings } from '../project/model'
import { readPlanFile } from '../project/plan-file'
import type { Summary } from './checking/worker'
import { findRenames } from './disk/renames'
import { sha256 } from './sha256'
import type { Store } from './store/database'
import { adoptPlan, movePlan, plansIn, type PlanRow } from './store/plans'

export interface Listed {
  row: PlanRow
  found: FoundPlan
  /** The file is gone, but the store has its text. */
  deleted: boolean
}

/** A project's plans in display order: those found, then those opened by name, and the deleted ones that are kept. */
export function listPlans(
  store: Store,
  root: string,
  settings: ProjectSettings,
  named: ReadonlySet<string>,
): Listed[] {
  const found = new Map(findPlans(root, settings).map((plan) => [plan.path, plan]))
  const rows = new Map(plansIn(store, root).map((row) => [row.path, row]))
  const kept = [...rows.values()].filter((row) => row.kept)
  for (const path of [...kept.map((row) => row.path), ...named])
    if (!found.has(path) && existsSync(path)) found.set(path, describePlan(root, path))

  return store.transaction(() => {
    const missing = kept.filter((row) => !found.has(row.path))
    const unclaimed = [...found.keys()].filter((path) => !rows.get(path)?.kept)
    const renames = findRenames(store, missing, unclaimed)
    for (const [row, path] of renames) {
      movePlan(store, row.id, path)
      rows.set(path, { ...row, path })
    }
    return [
      ...[...found.values()].map((plan) => ({
        row: rows.get(plan.path) ?? adoptPlan(store, root, plan.path),
        found: plan,
        deleted: false,
      })),
      ...missing
        .filter((row) => !renames.has(row))
        .map((row) => ({ row, found: describePlan(root, row.path), deleted: true })),
    ]
  })
}

/** Reads the file, since an approval holds only for the bytes that are there now. */
export function reviewState({ path, standing }: PlanRow): ReviewState {
  switch (standing.verdict) {
    case 'approve':
      return fileHash(path) === standing.fileHash ? 'approved' : 'changed'
    case 'revise':
      return 'revise'
    case 'deny':
      return 'denied'
    case 'cancel':
    case undefined:
      return 'draft'
  }
}

function fileHash(path: string) {
  try {
    return sha256(readPlanFile(path).bytes)
  } catch {
    return undefined
  }
}

export function entryOf({ row, found, deleted }: Listed, summary?: Summary): PlanEntry {
  const count = (severity: string) =>
    summary?.findings.filter(
      (finding) => finding.severity === severity && !row.standing.waived.includes(finding.key),
    ).length
  return {
    ...found,
    id: row.id,
    stage: deleted ? 'deleted' : found.stage,
    title: summary?.title,
    dialect: summary?.dialect ?? found.dialect,
    state: reviewState(row),
    rounds: row.standing.rounds,
    blockers: count('blocker'),
    warnings: count('warning'),
  }
}
