import type { Plan } from '../../plan/model'
import { addTo, cached } from '../cache'
import type { Facts, PhaseFacts } from '../facts'
import { isSuperseded } from './frontmatter'
import { planName, type PlanName } from './ids'
import { writtenFiles } from './tasks'

/** A plan that counts in its phase. */
export interface Member extends PlanName {
  path: string
  executed: boolean
  /** Absent when the file could not be read. */
  plan?: Plan
}

/** The plan is past a limit, and was not read. */
export const isRefused = (plan: Plan) => plan.problems.some((problem) => problem.kind === 'limit')

/** Superseded plans are left out, as GSD leaves them out of waves and coverage. */
export const membersOf = cached((phase: PhaseFacts): Member[] =>
  phase.plans.flatMap((sibling) => {
    const plan = sibling.plan()
    if (plan && isSuperseded(plan)) return []
    const read = plan && isRefused(plan) ? undefined : plan
    return {
      ...planName(sibling.name, phase.name),
      path: sibling.path,
      executed: sibling.executed,
      plan: read,
    }
  }),
)

/** The members that could be read. */
export const readMembers = cached((phase: PhaseFacts) =>
  membersOf(phase).filter((member): member is Member & { plan: Plan } => member.plan !== undefined),
)

const byPath = cached((phase: PhaseFacts) => new Map(membersOf(phase).map((member) => [member.path, member])))

export const memberOf = ({ phase, path }: Facts) => phase && byPath(phase).get(path)

/** Every plan of a phase goes through a file's writers, so their number is bounded. */
const writersKept = 50

/** Each file that the phase writes, with the first plans that write it. */
export const writtenInPhase = cached((phase: PhaseFacts) => {
  const writers = new Map<string, Member[]>()
  for (const member of readMembers(phase))
    for (const file of writtenFiles(member.plan))
      if ((writers.get(file)?.length ?? 0) < writersKept) addTo(writers, file, member)
  return writers
})
