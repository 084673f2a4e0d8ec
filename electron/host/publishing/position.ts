import { normalise } from '#shared/plan/text'
import { unticked } from '#shared/plan/unticked'
import { isAgainst, type Position } from '#shared/published/header'
import type { Statement } from '#shared/published/statement'
import type { Round } from '#shared/review/model'
import { git } from '../../source/git'
import { sha256 } from '../../system/sha256'
import type { OpenPlan, PlanOpener } from '../plans/open-plan'
import { decidingRound } from '../review/deciding'
import type { Store } from '../store/database'
import { versionSource } from '../store/versions'
import { shortId } from './people'

const positions = { approve: 'approve', revise: 'revise', deny: 'reject' } as const

/** A plan's latest verdict, here or in another worktree, with the text that it judged unless that was erased. */
export function latestVerdict(store: Store, openPlan: PlanOpener, plan: OpenPlan) {
  const { deciding, round } = decidingRound({ store, openPlan }, plan.id)
  if (!round) return undefined
  const text = normalise(versionSource(store, deciding.id, round.version))
  return { round, root: deciding.root, text: sha256(text) === round.textHash ? text : undefined }
}

/**
 * The verdict to publish, if there is one. It is published once: said again after an objection, an approval would lift
 * that. It is about the present text, ticks aside, or it takes back a published approval of the text that it judged.
 */
export function unpublishedVerdict(
  latest: { round: Round; text?: string } | undefined,
  present: string,
  own: Statement[],
): { position: Position; text: string; round: Round } | undefined {
  const { round, text } = latest ?? {}
  if (!round || text === undefined || round.verdict === 'cancel') return undefined
  if (own.some(({ header }) => header.round === shortId(round.id))) return undefined
  const judged = unticked(text)
  // An objection made in another clone since the verdict is the later word. Dates can only hold an approval back.
  const objectedSince = own.some(
    ({ header, body }) =>
      isAgainst(header) && unticked(body.text) === judged && Date.parse(header.date) > round.at,
  )
  if (round.verdict === 'approve' && objectedSince) return undefined
  const takesBack =
    round.verdict !== 'approve' &&
    own.some(({ header, body }) => header.position === 'approve' && unticked(body.text) === judged)
  return judged === unticked(present) || takesBack
    ? { position: positions[round.verdict], text, round }
    : undefined
}

/** What was checked out at a time, by the reflog, so that giving a verdict never waits for git. */
export async function commitAt(root: string, time?: number): Promise<string | undefined> {
  const then =
    time === undefined ? [] : [`HEAD@{${new Date(time).toISOString().replace(/\.\d+Z/, ' +0000')}}`]
  for (const revision of [...then, 'HEAD']) {
    const found = await git(root, ['rev-parse', '--verify', '--quiet', revision])
    if (found.ok && !/^0+$/.test(found.text.trim())) return found.text.trim()
  }
  return undefined
}
