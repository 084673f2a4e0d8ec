import { normalise } from '#shared/plan/text'
import { isAgents } from '#shared/review/documents'
import type { Version } from '#shared/review/model'
import { versionSource, versionsOf } from '../store/versions'
import type { ReviewServices } from './services'

type Sources = Pick<ReviewServices, 'store' | 'waitedAt'>

/** A plan's history, the oldest first, with the writes marked that came while an agent waited. */
export const historyOf = ({ store, waitedAt }: Sources, plan: string): Version[] =>
  versionsOf(store, plan).map((version) =>
    (version.cause === 'outside' || version.cause === 'merged') && waitedAt(plan, version.at)
      ? { ...version, whileWaiting: true }
      : version,
  )

/** The text that the agent last wrote. Whatever has changed since is a direct edit, whichever program made it. */
export function agentsText(sources: Sources, plan: string): string | undefined {
  const latest = historyOf(sources, plan).findLast(isAgents)
  return latest && normalise(versionSource(sources.store, plan, latest.id))
}
