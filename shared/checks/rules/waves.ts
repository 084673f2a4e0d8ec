import type { Plan } from '../../plan/model'
import { cached } from '../cache'
import type { PhaseFacts } from '../facts'
import { fix } from '../fixes'
import { dependenciesOf } from '../gsd/dependencies'
import { closesGaps, declaredFiles, field, keyRange, scalarField } from '../gsd/frontmatter'
import { appendTo, setKey } from '../gsd/frontmatter-edits'
import { filesOf, tasksOf } from '../gsd/tasks'
import { batchOf, clashesOf, runsBefore, wavesOf, type Clash, type Placed } from '../gsd/waves'
import { baseName, isPlainFile } from '../paths'
import { defineRule } from '../rule'
import { plainExcerpt, listOf } from '../wording'

const waveAfter = (needs: Placed[]) =>
  needs.reduce((wave, need) => Math.max(wave, (need.declared ?? 0) + 1), 0)

const order = defineRule({
  id: 'wave-order',
  dimension: '3',
  severity: 'blocker',
  summary:
    'A plan depends only on plans of earlier waves. If the other plan is sure to have run by then, a note.',
  *check({ plan, facts: { phase, path } }) {
    const own = phase && wavesOf(phase).get(path)
    if (own?.declared === undefined || !phase || own.cycle) return
    const next = waveAfter(own.needs)
    for (const { token, targets } of dependenciesOf(plan, phase))
      for (const target of targets) {
        const wave = wavesOf(phase).get(target.path)?.declared
        if (wave === undefined || wave < own.declared) continue
        const harmless = target.executed && batchOf(target) !== batchOf(own.member) && closesGaps(plan)
        yield {
          range: token.range,
          subject: [own.declared, target.id, wave],
          message: `This plan is in wave ${own.declared}, but depends on ${target.id} in wave ${wave}. Move it to a later wave.`,
          severity: harmless ? 'info' : undefined,
          fix: harmless ? undefined : fix(`Move to wave ${next}`, setKey(plan, 'wave', String(next))),
        }
      }
  },
})

const unearned = defineRule({
  id: 'wave-without-dependency',
  dimension: '3',
  severity: 'warning',
  summary:
    'The declared wave follows from `depends_on`, which is all that GSD schedules by. For a plan that closes gaps, a note.',
  *check({ plan, facts: { phase, path } }) {
    const own = phase && wavesOf(phase).get(path)
    if (!phase || own?.declared === undefined || own.effective === undefined || own.declared <= own.effective)
      return
    // Only the first plan of a chain is at fault; those behind it follow from it.
    if (own.needs.some((need) => need.declared === undefined) || own.declared <= waveAfter(own.needs)) return
    if (dependenciesOf(plan, phase).some(({ targets }) => !targets.length)) return
    yield {
      range: scalarField(plan, 'wave')?.range ?? keyRange(plan, 'wave'),
      subject: [own.declared, own.effective],
      message: `The plan says wave ${own.declared}, but by its depends_on GSD runs it in wave ${own.effective}. Add the dependency, or change the wave.`,
      severity: closesGaps(plan) ? 'info' : undefined,
    }
  },
})

const clashesByPlan = cached((phase: PhaseFacts) => {
  const byPlan = new Map<Placed, Map<string, Clash>>()
  for (const clash of clashesOf(phase).toReversed())
    for (const node of clash.plans)
      byPlan.set(node, (byPlan.get(node) ?? new Map<string, Clash>()).set(clash.file, clash))
  return byPlan
})

/** Makes a plan wait for the one before it in id order, which is the order that GSD falls back to. */
function runAfter(plan: Plan, phase: PhaseFacts, own: Placed, { plans }: Clash) {
  const before = plans[plans.indexOf(own) - 1]
  if (
    !before ||
    own.cycle ||
    own.needs.includes(before) ||
    runsBefore(phase, own.member.path, before.member.path)
  )
    return undefined
  const wave = Math.max(own.declared ?? 0, waveAfter([...own.needs, before]))
  const [edge, move] = [appendTo(plan, 'depends_on', [before.member.id]), setKey(plan, 'wave', String(wave))]
  return edge && move && { title: `Run after ${before.member.id}`, changes: [edge, move] }
}

const fileClash = defineRule({
  id: 'wave-file-clash',
  dimension: '3',
  severity: 'blocker',
  summary: 'Two plans of one wave, declared or effective, do not write the same file.',
  *check({ plan, facts: { phase, path } }) {
    const own = phase && wavesOf(phase).get(path)
    if (!phase || !own) return
    const clashes = new Map(clashesByPlan(phase).get(own))
    for (const { value, range } of [...declaredFiles(plan), ...plan.steps.flatMap(filesOf)]) {
      const clash = clashes.get(value)
      if (!clash) continue
      clashes.delete(value)
      const others = clash.plans
        .slice(0, 5)
        .filter((node) => node !== own)
        .map((node) => node.member.id)
      const when =
        clash.by === 'declared'
          ? `in the same wave`
          : `which GSD runs at the same time, as no depends_on orders them`
      yield {
        range,
        subject: [clash.by, ...others],
        message: `${plainExcerpt(value)} is also written by ${listOf(others)}, ${when}. Make one wait for the other.`,
        fix: runAfter(plan, phase, own, clash),
      }
    }
  },
})

const undeclared = defineRule({
  id: 'task-file-undeclared',
  dimension: '3',
  severity: 'warning',
  summary: "Every file in a task's `<files>` is in `files_modified`, where GSD looks for clashes.",
  *check({ plan }) {
    if (!field(plan, 'files_modified')) return
    const declared = declaredFiles(plan).map((file) => file.value)
    const known = new Set(declared)
    const folders = new Set(
      declared
        .filter((path) => !isPlainFile(path))
        .map((path) => path.replace(/\/?(?:[^/*{<]{0,200}[*{<].*)?$/, '')),
    )
    const names = new Set(declared.map(baseName))
    const isCovered = (path: string) =>
      known.has(path) ||
      names.has(path) ||
      path.split('/').some((_, depth, parts) => folders.has(parts.slice(0, depth).join('/')))
    const missing = tasksOf(plan).flatMap((task) =>
      filesOf(task)
        .filter(
          ({ value }) => isPlainFile(value) && !/^\.planning\/|SUMMARY\.md$/.test(value) && !isCovered(value),
        )
        .map((file) => ({ task, file })),
    )
    if (!missing.length) return
    const paths = [...new Set(missing.map(({ file }) => file.value))]
    const repair = fix('Add to files_modified', appendTo(plan, 'files_modified', paths))
    for (const { task, file } of missing)
      yield {
        range: file.range,
        step: task.number,
        message: `Task ${task.number} writes ${plainExcerpt(file.value)}, which files_modified does not list.`,
        fix: repair,
      }
  },
})

export const waveRules = [order, unearned, fileClash, undeclared]
