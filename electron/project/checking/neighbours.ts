import { basename, dirname, join } from 'node:path'
import type { NeighbourKind } from '#shared/checks/facts'
import { isInside, resolveInside } from '../files/disk'
import { holdsPhases } from '../gsd/gsd-names'
import type { FoundPlan } from '../model'
import { phaseAround, type Phase, type PhaseListing } from '../gsd/phases'
import { remembered } from '../files/remembered'
import { isInstructions } from './instructions'
import { settingsFile } from '../settings/settings-file'

/** Phase numbers repeat across milestones and workstreams, so a phase never borrows another root's file. */
function rootFiles({ parent, archived }: Phase, name: string): string[] {
  if (!holdsPhases(basename(parent))) return [join(parent, name)]
  const above = dirname(parent)
  const version = /^(.+)-(?:phases|quick)$/.exec(basename(parent))?.[1]
  if (version) return [join(above, `${version}-${name}`), join(above, version, name)]
  if (!archived) return [join(above, name)]
  const archive = dirname(above)
  return [
    join(above, name),
    `${above}-${name}`,
    join(archive, '..', 'milestones', `${basename(above)}-${name}`),
  ]
}

function configFiles(root: string, { parent }: Phase): string[] {
  const files: string[] = []
  for (let folder = parent; folder !== root && isInside(root, folder); folder = dirname(folder))
    files.push(join(folder, 'config.json'))
  return files
}

function ownFile(listing: PhaseListing, phase: Phase, name: string): string | undefined {
  // `04-CONTEXT.md` is the phase's, and goes before a longer name such as `04-UI-CONTEXT.md`.
  return listing
    .files(phase)
    .filter((file) => file.name === name || file.name.endsWith(`-${name}`))
    .toSorted((a, b) => a.name.length - b.name.length)[0]?.path
}

function sharedFiles(root: string, phase: Phase, kind: NeighbourKind, name: string): string[] | undefined {
  if (kind === 'roadmap' || kind === 'requirements') return rootFiles(phase, name)
  return kind === 'config' ? configFiles(root, phase) : undefined
}

/** A live phase as each milestone beside it would have archived it, the latest milestone first. */
export function inEachMilestone(listing: PhaseListing, phase: Phase): Phase[] {
  if (phase.archived || basename(phase.parent) !== 'phases') return []
  const archive = join(dirname(phase.parent), 'milestones')
  const versions = listing
    .entries(archive)
    .flatMap(
      ({ name, folder }) =>
        (folder ? !holdsPhases(name) && name : /^(.+)-ROADMAP\.md$/.exec(name)?.[1]) || [],
    )
  return [...new Set(versions)]
    .toReversed()
    .map((version) => ({ ...phase, parent: join(archive, `${version}-phases`) }))
}

/** Finds the real path of a phase's neighbour, if it has one inside the project. Make another after the disk changes. */
export function neighbourFinder(root: string, listing: PhaseListing) {
  const resolved = new Map<string, ReturnType<typeof resolveInside>>()
  return (phase: Phase, kind: NeighbourKind): string | undefined => {
    const name = `${kind.toUpperCase()}.md`
    const shared = sharedFiles(root, phase, kind, name)
    if (!shared) return ownFile(listing, phase, name)
    return shared
      .map((path) => remembered(resolved, path, () => resolveInside(root, path)))
      .find((file) => file?.exists)?.path
  }
}

/** The names of neighbours that the plans of other phases read too. */
export const isSharedNeighbour = (name: string) =>
  /(?:^|-)(?:ROADMAP|REQUIREMENTS|CONTEXT)\.md$|^config\.json$/.test(name)

/** Whether a change to one file or folder can change a plan's diagnostics. */
export function affectedBy(root: string, changedPath: string, plan: FoundPlan): boolean {
  if (isInside(changedPath, plan.path) || changedPath === join(root, settingsFile)) return true
  if (isInstructions(basename(changedPath))) return true
  if (plan.phase === undefined) return false
  return isSharedNeighbour(basename(changedPath)) || phaseAround(root, changedPath).key === plan.phase
}
