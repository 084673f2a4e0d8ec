import { realpathSync } from 'node:fs'
import { resolve } from 'node:path'
import { tally } from '#shared/published/tally'
import { planPlaces } from '../../../agents/plan-places'
import { isInside } from '../../../project/files/disk'
import { remembered } from '../../../project/files/remembered'
import { readPlanFile } from '../../../project/files/text-file'
import { findPlans } from '../../../project/finding/find-plans'
import { locate } from '../../../project/finding/root'
import { readSettingsFile } from '../../../project/settings/settings-file'
import { isReadable, reviewFileIn, reviewNames } from '../../../published/files'
import { namesObjection } from '../../../published/names'
import { trustedAt } from '../../../published/revision'
import { pathInProject, subjectOf } from '../../../published/subject'
import { claimsUnder } from '../../../published/verifier'
import { pathFromHere } from '../../paths/path-from-here'
import { printable } from '../../terminal/printable'
import { reportProblems } from '../../terminal/problems'
import { explain, unreadableNotes, type TrustedProject } from './explain'
import { requireNoInnerProject, requireOwnProject } from './same-project'

async function openProject(root: string, revision: string): Promise<TrustedProject> {
  const files = reviewNames(root).map((name) => reviewFileIn(root, name))
  const { trust, settings, objections } = await trustedAt(root, revision, files.filter(isReadable))
  const all = [...files, ...objections]
  const unreadable = all.filter((file) => 'problem' in file)
  // Passing over it would let the approval that it takes back count again.
  const objection = unreadable.find(({ name, newer }) => newer && namesObjection(name))
  if (objection)
    throw new Error(`Nothing can be verified, as the objection ${objection.name} ${objection.problem}.`)
  reportProblems(unreadableNotes(unreadable))
  const claims = all.filter(isReadable).map(claimsUnder(root, trust))
  return { root, revision, trust, settings, claims, onBranch: readSettingsFile({ root }).settings }
}

function livePlansIn(folder: string, { root, settings, onBranch }: TrustedProject) {
  const isAskedFor = (path: string) => folder === root || isInside(folder, path)
  const folders = [...new Set([...settings.folders, ...onBranch.folders])]
  const plans = findPlans(root, { ...settings, folders }, planPlaces, (unreadable) => {
    if (isAskedFor(unreadable)) throw new Error(`Cannot list ${unreadable}. Check its permissions.`)
  }).filter(({ path, stage }) => stage === 'live' && isInside(root, path) && isAskedFor(path))
  if (plans.length === 0)
    throw new Error(`There are no live plans in ${folder}. Name a plan, or a folder that has some.`)
  return plans.map(({ path }) => path)
}

/** Goes by the signed review files alone, with the signers and the settings that `revision` has. */
export async function verifyPublished(paths: string[], revision: string): Promise<number> {
  const projects = new Map<string, Promise<TrustedProject>>()
  const plans = new Map<string, TrustedProject>()
  /** Each project's plans, and the paths that led to them. */
  const named = new Map<string, string[]>()
  for (const path of paths) {
    const { root, file } = locate(path, planPlaces)
    requireOwnProject(path, root)
    const project = await remembered(projects, root, () => openProject(root, revision))
    const found = file ? [file] : livePlansIn(realpathSync.native(path), project)
    for (const plan of found) plans.set(plan, project)
    remembered(named, root, () => []).push(resolve(path), ...found)
  }
  const judged = Promise.all(
    [...plans].map(async ([path, project]) => {
      const subject = subjectOf(readPlanFile(path).text)
      const standings = await tally(project.claims, subject)
      const { approved, outcome, notes } = await explain(
        project,
        pathInProject(project.root, path),
        subject,
        standings,
      )
      return {
        approved,
        lines: [`${pathFromHere(path) ?? path}: ${outcome}`, ...notes.map((note) => `  ${note}`)],
      }
    }),
  )
  const [results] = await Promise.all([
    judged,
    ...[...named].map(([root, each]) => requireNoInnerProject(root, revision, each)),
  ])
  console.log(results.flatMap(({ lines }) => lines.map(printable)).join('\n'))
  return results.every(({ approved }) => approved) ? 0 : 1
}
