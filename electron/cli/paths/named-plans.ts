import { realpathSync } from 'node:fs'
import type { Connection } from '#shared/client/connection'
import type { PlanEntry } from '#shared/protocol/plans'
import { isInside } from '../../project/files/disk'
import { explained } from '../../project/files/text-file'
import { reportProblems } from '../terminal/problems'

/** The project around a path, with the id of the plan if the path is a file. */
export async function openPath(connection: Connection, path: string) {
  const real = explained('open', path, () => realpathSync.native(path))
  const { project, plan } = await connection.send('project.open', { path: real, once: true })
  reportProblems(project.problems)
  return { project, plan, real }
}

/** The plan at a path, or the plans in a folder that `wanted` picks. Throws if there are none, or if the list may be incomplete. */
export async function plansAt(
  connection: Connection,
  path: string,
  wanted: (plan: PlanEntry, folder: string) => boolean = ({ stage }) => stage === 'live',
): Promise<PlanEntry[]> {
  const { project, plan, real } = await openPath(connection, path)
  if (plan) return project.plans.filter(({ id }) => id === plan)
  if (project.partial)
    throw new Error(`Until that is put right, some plans of ${real} may be missed. Or name each plan.`)
  const plans = project.plans.filter(
    (entry) => (real === project.root || isInside(real, entry.path)) && wanted(entry, real),
  )
  if (!plans.length)
    throw new Error(`There are no live plans in ${real}. Name a plan, or a folder that has some.`)
  return plans
}
