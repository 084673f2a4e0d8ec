import type { Plan } from '../../plan/model'
import type { Located } from '../../plan/text'
import { cached } from '../cache'
import type { PhaseFacts } from '../facts'
import { listField } from './frontmatter'
import { idKey, phaseKeys } from './ids'
import { membersOf, type Member } from './members'

/** One entry of `depends_on`. */
interface Dependency {
  token: Located
  /** The plans of the phase that its writer meant: none, one, or several joined by commas. */
  targets: Member[]
  /** GSD resolves it too. It drops every other spelling, and then runs the plan too early. */
  exact: boolean
}

const indexOf = cached((phase: PhaseFacts) => {
  const exact = new Map<string, Member>()
  const loose = new Map<string, Member>()
  // Later entries win, so the most specific spelling goes in last.
  for (const part of ['number', 'id', 'full'] as const)
    for (const member of membersOf(phase).toReversed()) {
      const spelling = member[part]
      if (!spelling) continue
      loose.set(idKey(spelling), member)
      if (part !== 'number' || /^\d+$/.test(spelling)) exact.set(spelling.toLowerCase(), member)
    }
  return { exact, loose }
})

/** A token without the decoration that writers add to a plan's id. */
export const bareToken = (token: string) =>
  idKey(
    token
      .slice(0, 200)
      .trim()
      .replace(/\s\(.*/s, '')
      .replace(/(?:-PLAN)?(?:\.md)?$/i, '')
      .replace(/^plan[-\s]*/i, ''),
  )

function nearMatch(token: string, phase: PhaseFacts): Member | undefined {
  const { loose } = indexOf(phase)
  const bare = bareToken(token)
  const direct = loose.get(bare)
  if (direct || !phaseKeys(phase.name).includes(phaseKeys(bare).at(-1) ?? '')) return direct
  const number = /^[^-]+-(\d+[a-z]?)-/.exec(bare)?.[1] ?? /[-/](\d+[a-z]?)$/.exec(bare)?.[1]
  return number ? loose.get(number) : undefined
}

export function dependenciesOf(plan: Plan, phase: PhaseFacts): Dependency[] {
  return listField(plan, 'depends_on').map((token) => {
    const exact = indexOf(phase).exact.get(token.value.toLowerCase())
    if (exact) return { token, targets: [exact], exact: true }
    const parts = token.value.split(',').map((part) => nearMatch(part, phase))
    const targets = parts.filter((part) => part !== undefined)
    return { token, targets: targets.length === parts.length ? targets : [], exact: false }
  })
}
