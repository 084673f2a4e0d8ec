import { replace } from '../../plan/text'
import { addTo, cached } from '../cache'
import type { PhaseFacts, Sibling } from '../facts'
import { fix } from '../fixes'
import { bareToken, dependenciesOf } from '../gsd/dependencies'
import { field, startOf } from '../gsd/frontmatter'
import { flowList } from '../gsd/frontmatter-edits'
import { comesBefore, idKey, phaseKeys, planName } from '../gsd/ids'
import { memberOf } from '../gsd/members'
import { wavesOf } from '../gsd/waves'
import { defineRule, type Violation } from '../rule'
import { listOf, quote } from '../wording'

/** The phase's plan files by id, including superseded plans. */
const filesById = cached((phase: PhaseFacts) => {
  const files = new Map<string, Sibling[]>()
  for (const file of phase.plans) addTo(files, idKey(planName(file.name, phase.name).id), file)
  return files
})

/** What a token that matches no plan of its own phase points at. */
function judgeOutsider(token: string, phase: PhaseFacts): Omit<Violation, 'range'> {
  const bare = bareToken(token)
  const [own, theirs] = [phaseKeys(phase.name).at(-1), phaseKeys(bare).at(-1)]
  // This message reveals nothing about any other file, so a guest may see it.
  const lost = {
    subject: 'not-in-phase',
    message: `depends_on names ${quote(token)}, but this phase has no such plan.`,
  }
  if (filesById(phase).has(bare))
    return {
      subject: 'superseded',
      message: `depends_on names ${quote(token)}, which is superseded and will never run.`,
    }
  if (!own || !theirs || (own === theirs && bare !== own)) return lost
  const others = phase.otherPhases().filter(({ name }) => phaseKeys(name).includes(theirs))
  const earlier = comesBefore(theirs, own)
  const exists = others.some(
    ({ name, plans }) =>
      // A small bare number is far more likely a plan of this phase, mistyped, than a whole phase.
      (!/^\d$/.test(bare) && (bare === theirs || idKey(name) === bare)) ||
      bare.startsWith('phase') ||
      plans
        .map((file) => planName(file, name))
        // A phase's only plan often has no number of its own.
        .some(({ id, full, number }) => [id, full, number ? id : `${theirs}-1`].map(idKey).includes(bare)),
  )
  if (exists && earlier)
    return {
      subject: 'earlier-phase',
      message: `${quote(token)} belongs to an earlier phase. GSD ignores it, as phases already run in order.`,
      severity: 'info',
    }
  if (exists)
    return {
      subject: 'later-phase',
      message: `${quote(token)} belongs to a later phase, so it cannot run first.`,
    }
  if (!/^[\d.]+-\d/.test(bare)) return lost
  if (others.length || !earlier)
    return { subject: 'nowhere', message: `depends_on names ${quote(token)}, but there is no such plan.` }
  return {
    subject: 'earlier-phase-elsewhere',
    message: `depends_on names ${quote(token)}, of an earlier phase that is not beside this one. GSD ignores it.`,
    severity: 'warning',
  }
}

const unknown = defineRule({
  id: 'dependency-unknown',
  dimension: '3',
  severity: 'blocker',
  summary: 'Each `depends_on` entry names a plan of this phase. A plan of an earlier phase gets a note.',
  *check({ plan, facts: { phase } }) {
    if (!phase || phase.quick) return
    for (const { token, targets } of dependenciesOf(plan, phase))
      if (!targets.length) yield { range: token.range, ...judgeOutsider(token.value, phase) }
  },
})

const spelling = defineRule({
  id: 'dependency-spelling',
  dimension: '3',
  severity: 'warning',
  summary: 'A dependency is spelt in a way that GSD resolves: `03-01`, not `3-1` or `03-01-PLAN.md`.',
  *check({ plan, facts: { phase } }) {
    if (!phase) return
    const list = field(plan, 'depends_on')
    for (const { token, targets, exact } of dependenciesOf(plan, phase)) {
      if (exact || !targets.length) continue
      const ids = targets.map((target) => target.id)
      const inFlow = list && plan.text[list.range.from] === '['
      const bare = inFlow || ids.length === 1
      const written = bare ? flowList(ids).slice(1, -1) : flowList(ids)
      yield {
        range: token.range,
        subject: ids,
        message: `GSD drops ${quote(token.value)}, and would run this plan too early. Write ${listOf(ids)}.`,
        fix:
          bare || list?.kind === 'scalar'
            ? fix(`Write ${listOf(ids)}`, replace(token.range, written))
            : undefined,
      }
    }
  },
})

const cycle = defineRule({
  id: 'dependency-cycle',
  dimension: '3',
  severity: 'blocker',
  summary: 'No plan waits for itself, directly or through others.',
  *check({ plan, facts: { phase, path } }) {
    const own = phase && wavesOf(phase).get(path)?.cycle
    if (!own) return
    for (const { token, targets } of dependenciesOf(plan, phase)) {
      const target = targets.find((each) => wavesOf(phase).get(each.path)?.cycle === own)
      if (target?.path === path)
        yield {
          range: token.range,
          subject: 'itself',
          message: 'The plan depends on itself, so it can never start.',
        }
      else if (target)
        yield {
          range: token.range,
          subject: target.id,
          message: `${target.id} waits for this plan in turn, so neither can start. Break the cycle.`,
        }
    }
  },
})

const fileName = defineRule({
  id: 'plan-file-name',
  dimension: '3',
  severity: 'warning',
  summary: "The file's name is one that GSD executes, and gives an id that no other plan of the phase has.",
  *check({ plan, facts }) {
    const own = memberOf(facts)
    if (!facts.phase || !own?.number) return
    if (!/-PLAN\.md$|[\\/]plans[\\/][^\\/]*$/.test(own.path))
      yield {
        range: startOf(plan),
        subject: ['suffix', own.id],
        message: `GSD skips a plan unless its name ends in -PLAN.md, as in ${own.id}-PLAN.md.`,
      }
    const twin = filesById(facts.phase)
      .get(idKey(own.id))
      ?.find(({ path }) => path !== own.path && memberOf({ ...facts, path }))
    if (twin)
      yield {
        range: startOf(plan),
        subject: ['twin', own.id, twin.name],
        message: `${twin.name} also has the id ${own.id}, so a dependency on it is ambiguous. Renumber one of them.`,
      }
  },
})

export const dependencyRules = [unknown, spelling, cycle, fileName]
