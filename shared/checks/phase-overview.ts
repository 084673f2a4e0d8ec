import { positionsIn, type Located } from '../plan/text'
import { phaseDecisions, phaseRequirements } from './definitions'
import type { PhaseFacts } from './facts'
import { citationKey } from './gsd/citations'
import { claimedRequirements } from './gsd/claims'
import { dependenciesOf } from './gsd/dependencies'
import { declaredFiles, keyRange } from './gsd/frontmatter'
import { filesOf } from './gsd/tasks'
import { clashesOf, wavesOf, type Placed } from './gsd/waves'
import type { PhaseOverview, PhasePlan } from './model'
import { coveredDecisions } from './neighbours/covered-decisions'

/** `spellings` gives each need's id by its key, so that the board can match them as plain strings. */
function describe(node: Placed, phase: PhaseFacts, spellings: ReadonlyMap<string, string>): PhasePlan {
  const { id, path, plan } = node.member
  const placed = {
    id,
    path,
    declaredWave: node.declared,
    effectiveWave: node.effective,
    onCycle: !!node.cycle,
  }
  if (!plan) return { ...placed, title: '', dependsOn: [], files: [], covers: [] }
  const positionOf = positionsIn(plan.text)
  const lineOf = ({ range }: Located) => positionOf(range.from).line
  const files = new Map<string, number>()
  for (const file of [...declaredFiles(plan), ...plan.steps.flatMap(filesOf)])
    if (!files.has(file.value)) files.set(file.value, lineOf(file))
  return {
    ...placed,
    title: plan.title,
    waveLine: positionOf(keyRange(plan, 'wave').from).line,
    dependsOn: dependenciesOf(plan, phase).flatMap(({ token, targets }) =>
      targets.map((target) => ({ id: target.id, line: lineOf(token) })),
    ),
    files: [...files].map(([file, line]) => ({ path: file, line })),
    covers: [...claimedRequirements(plan), ...coveredDecisions(plan, phase)].map(([key, mention]) => ({
      id: spellings.get(key) ?? mention.value,
      line: lineOf(mention),
    })),
  }
}

export function phaseOverview(phase: PhaseFacts): PhaseOverview {
  const needs = [...phaseRequirements(phase), ...phaseDecisions(phase, 'tracked')]
  const spellings = new Map(needs.map(({ id }) => [citationKey(id), id]))
  const clashes = clashesOf(phase).map(({ file, plans }) => ({
    file,
    plans: plans.map(({ member }) => member.id),
  }))
  return {
    name: phase.name,
    plans: [...wavesOf(phase).values()].map((node) => describe(node, phase, spellings)),
    needs,
    clashes: [...new Map(clashes.map((clash) => [JSON.stringify(clash), clash])).values()],
  }
}
