import { planPlaces } from '../../agents/plan-places'
import { createPlan, isTemplate } from '../../project/new-plan'
import { locate } from '../../project/finding/root'
import { readSettings } from '../../project/settings/settings'
import { printable } from '../terminal/printable'
import { pathFromHere } from '../paths/path-from-here'
import { reportProblems } from '../terminal/problems'

/** Prints only the new plan's path, so that it can be handed to an editor. */
export function run(template: string, title: string, options: { phase?: string; project?: string }) {
  if (!isTemplate(template))
    throw new Error(`There is no template "${printable(template)}". Choose execute, tdd, numbered or prose.`)
  if (options.phase !== undefined && (template === 'numbered' || template === 'prose'))
    throw new Error(`A ${template} plan has no phase. Leave out --phase, or choose execute or tdd.`)
  const { root } = locate(options.project ?? '.', planPlaces)
  reportProblems(readSettings(root).problems)
  const path = createPlan({ root, template, title, phase: options.phase }, planPlaces)
  console.log(printable(pathFromHere(path) ?? path))
  return 0
}
