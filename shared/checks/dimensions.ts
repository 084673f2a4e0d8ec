import type { GsdPlan } from '../plan/model'
import type { Facts } from './facts'
import { isReadable, mustHaves } from './gsd/frontmatter'
import { membersOf } from './gsd/members'
import { tasksOf } from './gsd/tasks'
import { dimensionTitles, type Diagnostic, type Dimension, type DimensionResult } from './model'
import { roadmapEntry } from './neighbours/roadmap'
import type { Context, Rule } from './rule'
import { rules } from './rules'
import { claimsAreKnown } from './rules/requirements'
import { listOf } from './wording'

type Standing = Omit<DimensionResult, 'dimension'>

const passed: Standing = { outcome: 'passed' }
const skipped = (reason: string): Standing => ({ outcome: 'skipped', reason })
const human = (reason: string): Standing => ({ outcome: 'human', reason })

const noPhase = skipped('The plan is not in a GSD phase folder.')
const noTasks = skipped('The plan has no <task> elements.')

/** Where each of GSD's dimensions stands when its rules have found nothing. */
const standings: Partial<Record<Dimension, (plan: GsdPlan, facts: Facts) => Standing>> = {
  '1'(_, { phase }) {
    if (!phase) return noPhase
    if (phase.quick) return skipped('A quick task has no roadmap entry.')
    if (!phase.neighbour('roadmap')) return skipped('There is no ROADMAP.md.')
    const entry = roadmapEntry(phase)
    if (!entry) return skipped('The roadmap does not have this phase.')
    if (!entry.ids.length) return skipped('The roadmap gives this phase no requirement ids.')
    return claimsAreKnown(phase) ? passed : skipped("Not every plan's requirements could be read.")
  },
  '2': () => passed,
  '3'(plan, { phase }) {
    if (!phase) return noPhase
    if (!isReadable(plan, 'depends_on') || !plan.frontmatter?.fields.has('wave'))
      return skipped('The plan declares no wave or dependencies that could be read.')
    const known = membersOf(phase).every(
      ({ plan: each }) =>
        each && ['wave', 'depends_on', 'files_modified'].every((key) => isReadable(each, key)),
    )
    return known
      ? passed
      : human("Another plan's frontmatter could not be read. Check the order and the files against it.")
  },
  '4': (plan) =>
    !mustHaves(plan, 'key_links').length
      ? skipped('The plan has no key links that could be read.')
      : tasksOf(plan).length
        ? human('Check that the tasks really wire what the key links name.')
        : noTasks,
  '5': (plan) => (tasksOf(plan).length ? passed : noTasks),
  '6': (plan) =>
    mustHaves(plan, 'truths').length
      ? human('Check that the artifacts are enough to make the truths hold.')
      : skipped('The plan has no truths that could be read.'),
}

function standingOf(dimension: Dimension, { plan, facts }: Context): Standing {
  if (dimension === 'schema') return passed
  if (dimension === 'protocol') {
    const held =
      plan.dialect === 'numbered' || (plan.dialect === 'markdown' && facts.settings.protocolForProse)
    return held
      ? passed
      : skipped("The protocol's format applies to numbered plans, and to prose plans by setting.")
  }
  if (plan.dialect !== 'gsd') return skipped('It applies to GSD plans.')
  return standings[dimension]?.(plan, facts) ?? skipped('It is not checked.')
}

interface Found {
  diagnostics: Diagnostic[]
  /** The phase rules that failed, under whichever plan they are listed. */
  elsewhere: Rule[]
  /** The plan is past a limit, and was not read. */
  refused: boolean
}

const dimensions = Object.keys(dimensionTitles)
  .filter((key): key is Dimension => key in dimensionTitles)
  // An object lists its whole-number keys first, whatever order they were written in.
  .sort(
    (a, b) => Number(b === 'schema') - Number(a === 'schema') || a.localeCompare(b, 'en', { numeric: true }),
  )

export function dimensionResults(
  context: Context,
  { diagnostics, elsewhere, refused }: Found,
): DimensionResult[] {
  const failed = new Set(
    diagnostics.filter(({ severity }) => severity !== 'info').map(({ dimension }) => dimension),
  )
  const off = rules.filter(({ id }) => context.facts.settings.severities[id] === 'off')
  const outcomeOf = (dimension: Dimension): Standing => {
    if (failed.has(dimension)) return { outcome: 'failed' }
    if (refused) return skipped('The plan is too large to read.')
    if (elsewhere.some((rule) => rule.dimension === dimension))
      return {
        outcome: 'failed',
        reason: 'The finding concerns the whole phase, and is listed under another of its plans.',
      }
    const standing = standingOf(dimension, context)
    const unchecked = off.filter((rule) => rule.dimension === dimension).map(({ id }) => id)
    return standing.outcome === 'passed' && unchecked.length
      ? human(`The settings switch off ${listOf(unchecked)}.`)
      : standing
  }
  return dimensions.map((dimension) => ({ dimension, ...outcomeOf(dimension) }))
}
