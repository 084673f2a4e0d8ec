import { cached } from '../cache'
import type { PhaseFacts } from '../facts'
import { dependenciesOf } from './dependencies'
import { closesGaps, declaredWave } from './frontmatter'
import { membersOf, type Member } from './members'
import { writtenFiles } from './tasks'

export interface Placed {
  member: Member
  needs: Placed[]
  neededBy: Placed[]
  declared?: number
  /** The length of its longest chain of dependencies, which is what GSD runs by. Absent on or after a cycle. */
  effective?: number
  /** Shared by the plans that wait for one another. */
  cycle?: Placed
}

/** Everything that `next` leads to from `start` and that is not yet `seen`, each after all that it leads to. */
function walk(start: Placed, next: (node: Placed) => Placed[], seen: Set<Placed>): Placed[] {
  if (seen.has(start)) return []
  seen.add(start)
  const finished: Placed[] = []
  const stack = [{ node: start, edges: next(start).values() }]
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const { value: node } = top.edges.next()
    if (!node) {
      finished.push(top.node)
      stack.pop()
    } else if (!seen.has(node)) {
      seen.add(node)
      stack.push({ node, edges: next(node).values() })
    }
  }
  return finished
}

/** Kosaraju's algorithm: it yields the cycles, and every plan after those that it needs. */
function placeInWaves(nodes: Placed[]) {
  const first = nodes.some((node) => node.declared === 0) ? 0 : 1
  const ordered = new Set<Placed>()
  const order = nodes.flatMap((node) => walk(node, ({ neededBy }) => neededBy, ordered)).reverse()
  const grouped = new Set<Placed>()
  for (const node of order) {
    if (grouped.has(node)) continue
    const group = walk(node, ({ needs }) => needs, grouped)
    if (group.length > 1 || node.needs.includes(node)) for (const each of group) each.cycle = node
    else if (node.needs.every((need) => need.effective !== undefined))
      node.effective = node.needs.reduce((wave, need) => Math.max(wave, (need.effective ?? 0) + 1), first)
  }
}

export const wavesOf = cached((phase: PhaseFacts): ReadonlyMap<string, Placed> => {
  const placed = new Map<string, Placed>()
  for (const member of membersOf(phase))
    placed.set(member.path, {
      member,
      needs: [],
      neededBy: [],
      declared: member.plan && declaredWave(member.plan),
    })
  for (const node of placed.values()) {
    const { plan } = node.member
    for (const target of new Set(plan && dependenciesOf(plan, phase).flatMap(({ targets }) => targets))) {
      const need = placed.get(target.path)
      if (need) node.needs.push(need)
      need?.neededBy.push(node)
    }
  }
  placeInWaves([...placed.values()])
  return placed
})

const ancestorsOf = cached((node: Placed) => new Set(walk(node, ({ needs }) => needs, new Set())))

/** Whether `depends_on` makes the plan at `later` wait for another plan, at `earlier`. */
export function runsBefore(phase: PhaseFacts, earlier: string, later: string): boolean {
  const [first, second] = [wavesOf(phase).get(earlier), wavesOf(phase).get(later)]
  if (!first || !second || first === second) return false
  // These two answers spare a long chain of plans from being walked once for each of them.
  if (second.needs.includes(first)) return true
  return (first.effective ?? -1) < (second.effective ?? Infinity) && ancestorsOf(second).has(first)
}

/** Live plans run together. Of those that have run, the ones that closed gaps came after the rest, in waves of their own. */
export function batchOf({ plan, executed }: Member): 'live' | 'executed' | 'gaps' {
  if (!executed) return 'live'
  return plan && closesGaps(plan) ? 'gaps' : 'executed'
}

export interface Clash {
  file: string
  by: 'declared' | 'effective'
  wave: number
  plans: Placed[]
}

/** Files that several plans of one wave write. */
export const clashesOf = cached((phase: PhaseFacts): Clash[] => {
  const groups = new Map<string, Clash>()
  for (const by of ['declared', 'effective'] as const)
    for (const node of wavesOf(phase).values()) {
      const { [by]: wave, member } = node
      // With neither a wave nor dependencies declared, nothing says that the plan runs beside another.
      if (wave === undefined || !member.plan?.frontmatter?.fields.has('wave')) continue
      const batch = batchOf(member)
      for (const file of writtenFiles(member.plan)) {
        const key = `${by} ${wave} ${batch} ${file}`
        const group = groups.get(key) ?? { file, by, wave, plans: [] }
        groups.set(key, group)
        group.plans.push(node)
      }
    }
  return [...groups.values()].filter(({ file, plans }) => plans.length > 1 && !file.endsWith('/'))
})
