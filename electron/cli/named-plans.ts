import { realpathSync } from 'node:fs'
import type { Connection } from '#shared/client/connection'
import type { PlanEntry } from '#shared/protocol/plans'
import { isInside } from '../project/disk'
import { locate } from '../project/root'

/** The plan at a path, or the plans in a folder that `wanted` picks. It throws if there are none. */
export async function plansAt(
  connection: Connection,
  path: string,
  wanted: (plan: PlanEntry, folder: string) => boolean = ({ stage }) => stage === 'live',
): Promise<PlanEntry[]> {
  const { root } = locate(path)
  const real = realpathSync.native(path)
  const { project, plan } = await connection.send('project.open', { path: real })
  const plans = project.plans.filter((entry) =>
    plan ? entry.id === plan : (real === root || isInside(real, entry.path)) && wanted(entry, real),
  )
  if (!plans.length)
    throw new Error(`There are no live plans in ${real}. Name a plan, or a folder that has some.`)
  return plans
}
