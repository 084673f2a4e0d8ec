import { join, relative } from 'node:path'
import type { Progress } from '#shared/plan/progress'
import { normalise } from '#shared/plan/text'
import { unticked } from '#shared/plan/unticked'
import type { ReviewState } from '#shared/protocol/plans'
import { attempt } from '../../../project/files/disk'
import { readPlanFile, textIfReadable } from '../../../project/files/text-file'
import { sha256 } from '../../../system/sha256'
import type { Store } from '../../store/database'
import { keptAt, type PlanRow } from '../../store/plans'
import { versionSource, versionsOf } from '../../store/versions'
import { sharingWorktrees } from './sharing-worktrees'

/** The history's entry for a plan's latest verdict. Its id orders verdicts across plans. */
const judgedVersion = (store: Store, { id }: PlanRow) =>
  versionsOf(store, id).findLast(({ cause }) => cause === 'round')

function judgedText(store: Store, row: PlanRow): string | undefined {
  const version = judgedVersion(store, row)
  return version && normalise(versionSource(store, row.id, version.id))
}

/**
 * The plan whose latest verdict counts for this one: itself, or the same file in another worktree of the repository,
 * if that was judged later and with this text, ticks aside. `worktrees` spares a list from looking them up each time.
 */
export function decidingPlan(
  store: Store,
  row: PlanRow,
  worktrees = sharingWorktrees(store, row.root),
): PlanRow {
  // A parked review counts too, as that worktree may have gone on to another branch.
  const twins = worktrees
    .flatMap((root) => keptAt(store, join(root, relative(row.root, row.path))))
    .filter(({ id, standing }) => id !== row.id && standing.verdict && standing.verdict !== 'cancel')
  const text = twins.length > 0 && row.parkedAt === null ? textIfReadable(row.path) : undefined
  if (text === undefined) return row
  const order = (each: PlanRow) => judgedVersion(store, each)?.id ?? 0
  const isApprovedHere = reviewState(store, row, row) === 'approved'
  const applies = (twin: PlanRow) => {
    const judged = judgedText(store, twin) ?? ''
    // An approval of the text with other ticks takes nothing from an approval of this very one.
    return isApprovedHere && twin.standing.verdict === 'approve'
      ? judged === text
      : unticked(judged) === unticked(text)
  }
  return twins.filter(applies).reduce((latest, twin) => (order(twin) > order(latest) ? twin : latest), row)
}

/** Reads the file, since an approval holds only for the bytes that are there now. */
export function reviewState(store: Store, row: PlanRow, deciding: PlanRow): ReviewState {
  switch (deciding.standing.verdict) {
    case 'approve': {
      const file = attempt(() => readPlanFile(row.path))
      // git may give another worktree other line ends.
      const holds =
        deciding.id === row.id
          ? file && sha256(file.bytes) === row.standing.fileHash
          : file && sha256(file.text) === judgedVersion(store, deciding)?.textHash
      return holds ? 'approved' : 'changed'
    }
    case 'revise':
      return 'revise'
    case 'deny':
      return 'denied'
    case 'cancel':
    case undefined:
      return 'draft'
  }
}

let progressModule: typeof import('#shared/plan/progress') | undefined

/**
 * For a plan that has changed since `deciding` was approved: its progress, if only boxes were ticked. That takes the
 * Markdown parser, which the host starts without, so the first answer is a promise.
 */
export function progressOf(
  store: Store,
  row: PlanRow,
  deciding: PlanRow,
): Progress | undefined | Promise<Progress | undefined> {
  const present = textIfReadable(row.path)
  const approved = present && /\[[xX]\]/.test(present) ? judgedText(store, deciding) : undefined
  if (!present || !approved || approved === present || unticked(approved) !== unticked(present))
    return undefined
  if (progressModule) return progressModule.progressSince(approved, present)
  return import('#shared/plan/progress').then((loaded) =>
    (progressModule = loaded).progressSince(approved, present),
  )
}
