import { createPlan, isTemplate } from '../project/new-plan'
import { locate } from '../project/root'
import { printable } from './check-formats/printable'
import { pathFromHere } from './path-from-here'

/** Prints only the new plan's path, so that it can be handed to an editor. */
export function run(template: string, title: string, options: { phase?: string; project?: string }) {
  if (!isTemplate(template))
    throw new Error(`There is no template "${printable(template)}". Choose execute, tdd, numbered or prose.`)
  if (options.phase !== undefined && (template === 'numbered' || template === 'prose'))
    throw new Error(`A ${template} plan has no phase. Leave out --phase, or choose execute or tdd.`)
  const path = createPlan({
    root: locate(options.project ?? '.').root,
    template,
    title,
    phase: options.phase,
  })
  console.log(printable(pathFromHere(path) ?? path))
  return 0
}
