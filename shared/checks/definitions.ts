import { positionsIn } from '../plan/text'
import { cached } from './cache'
import type { Facts, Neighbour, PhaseFacts } from './facts'
import { citationKey } from './gsd/citations'
import { membersOf } from './gsd/members'
import type { Definition } from './model'
import { contextOf } from './neighbours/context'
import { requirementsOf, type Defined } from './neighbours/requirements'
import { roadmapEntry } from './neighbours/roadmap'
import { plainExcerpt } from './wording'

const positionsOf = cached((file: Neighbour) => positionsIn(file.text))

const definition = (kind: Definition['kind'], file: Neighbour, { id, text, at }: Defined): Definition => ({
  kind,
  id,
  text: plainExcerpt(text, 400),
  path: file.path,
  line: positionsOf(file)(at).line,
})

/** The requirements that the roadmap gives the phase, with their text where REQUIREMENTS.md has it. */
export function phaseRequirements(phase: PhaseFacts): Definition[] {
  const entry = roadmapEntry(phase)
  if (!entry?.ids.length) return []
  const requirements = requirementsOf(phase)
  return entry.ids.map((id) => {
    const defined = requirements?.defined.get(citationKey(id))
    return requirements && defined
      ? definition('requirement', requirements.file, { ...defined, id })
      : definition('requirement', entry.file, { id, text: '', at: entry.at })
  })
}

export function phaseDecisions(phase: PhaseFacts, which: 'all' | 'tracked'): Definition[] {
  const context = contextOf(phase)
  if (!context) return []
  return [...context.decisions.values()]
    .filter((decision) => which === 'all' || decision.tracked)
    .map((decision) => definition('decision', context.file, decision))
}

/** Everything that a plan can name, for completion and hover. The phase's own requirements come first. */
export function definitionsFor({ phase, path }: Facts): Definition[] {
  if (!phase) return []
  const own = phaseRequirements(phase)
  const listed = new Set(own.map(({ id }) => citationKey(id)))
  const requirements = requirementsOf(phase)
  const others = [...(requirements?.defined ?? [])].flatMap(([key, defined]) =>
    requirements && !listed.has(key) ? definition('requirement', requirements.file, defined) : [],
  )
  const plans = membersOf(phase)
    .filter((member) => member.path !== path)
    .map(({ id, plan, path }): Definition => ({ kind: 'plan', id, text: plan?.title ?? '', path, line: 1 }))
  return [...own, ...others, ...phaseDecisions(phase, 'all'), ...plans]
}
