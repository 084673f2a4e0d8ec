import type { Plan } from '../../plan/model'
import { insertAt } from '../../plan/text'
import { cached } from '../cache'
import { unreadableAmong, type PhaseFacts } from '../facts'
import { automatedOf, commandsOf, isMissing } from '../gsd/commands'
import { readMembers, writtenInPhase } from '../gsd/members'
import { childOf, contentOf, filesOf, opening, workOf, type Task } from '../gsd/tasks'
import { batchOf, wavesOf } from '../gsd/waves'
import { workflowSetting } from '../neighbours/config'
import { hasValidationArchitecture } from '../neighbours/research'
import { isTestFile, plainFilesIn } from '../paths'
import { matchesIn } from '../prose'
import { definePhaseRule, defineRule } from '../rule'
import { watchModeIn } from '../shell/watch-mode'
import { plainExcerpt, quote } from '../wording'

/** Why dimension 8 does not apply to a phase, if it does not. */
export function automationExemption(phase?: PhaseFacts): string | undefined {
  if (!phase) return 'The plan is not in a GSD phase folder.'
  if (phase.quick) return 'It does not apply to quick tasks.'
  const unreadable = unreadableAmong(phase, ['config', 'research', 'validation'])
  if (unreadable) return unreadable
  const enabled = workflowSetting(phase, 'nyquist_validation')
  if (enabled === false) return 'config.json switches workflow.nyquist_validation off.'
  if (!phase.neighbour('research')) return 'The phase has no RESEARCH.md.'
  if (enabled === true || hasValidationArchitecture(phase) || phase.neighbour('validation')) return undefined
  return 'RESEARCH.md has no Validation Architecture, and config.json does not ask for one.'
}

const validationMissing = definePhaseRule({
  id: 'validation-missing',
  dimension: '8',
  severity: 'blocker',
  summary: 'The phase has a VALIDATION.md.',
  *check(phase) {
    if (!automationExemption(phase) && !phase.neighbour('validation'))
      yield {
        key: 'phase',
        message: 'The phase has no VALIDATION.md. Plan the phase again with research, or write one.',
      }
  },
})

const runner = String.raw`(?:npm|npx|pnpm|yarn|bun|node|deno|tsc|vitest|jest|pytest|python3?|uv|cargo|go|mix|make|mvn|gradle|dotnet|bundle|Rscript|grep|rg|curl|bash|sh|cd|ls|git|gh|docker|test -\w|\./\S+)`
const opensWithCommand = new RegExp(`^${runner}(?: |$)`)
const hasCommand = new RegExp(`(?:^|[\\s\`])${runner}\\s`, 'm')

const notAutomated = defineRule({
  id: 'verify-not-automated',
  dimension: '8',
  severity: 'blocker',
  summary:
    "Each task's `<verify>` has an `<automated>` command. A command that only lacks the tag is a warning.",
  *check({ plan, facts }) {
    if (automationExemption(facts.phase)) return
    for (const task of workOf(plan)) {
      const verify = childOf(task.tag, 'verify')
      const text = verify ? contentOf(plan, verify).value : ''
      const command = text.trim()
      // A missing or empty <verify> is dimension 2's finding.
      if (!verify || !command || automatedOf(plan, task).length) continue
      const from = verify.content.from + text.indexOf(command)
      const bare =
        !verify.children.length &&
        opensWithCommand.test(command) &&
        !/\n| (?:passes|succeeds|returns|shows|exits|should)\b/.test(command)
      yield {
        range: opening(verify),
        step: task.number,
        message: `Task ${task.number} has no <automated> command in its <verify>.`,
        severity: !verify.children.length && (bare || hasCommand.test(text)) ? 'warning' : undefined,
        fix: bare
          ? {
              title: 'Wrap in <automated>',
              changes: [insertAt(from, '<automated>'), insertAt(from + command.length, '</automated>')],
            }
          : undefined,
      }
    }
  },
})

/** By plan, the numbers of the tasks that are the third in a row without a check. A row runs on through the plans of a wave. */
const gapsOf = cached((phase: PhaseFacts) => {
  const runs = new Map<string, number>()
  const gaps = new Map<string, number[]>()
  for (const member of readMembers(phase)) {
    const wave = `${wavesOf(phase).get(member.path)?.declared ?? member.path} ${batchOf(member)}`
    const thirds = workOf(member.plan).filter((task) => {
      runs.set(wave, automatedOf(member.plan, task).length ? 0 : (runs.get(wave) ?? 0) + 1)
      return runs.get(wave) === 3
    })
    gaps.set(
      member.path,
      thirds.map((task) => task.number),
    )
  }
  return gaps
})

const gap = defineRule({
  id: 'verification-gap',
  dimension: '8',
  severity: 'blocker',
  summary:
    'No three tasks in a row, in a plan or across the plans of a wave, go without an `<automated>` command.',
  *check({ plan, facts: { phase, path } }) {
    if (!phase || automationExemption(phase)) return
    const thirds = new Set(gapsOf(phase).get(path))
    for (const { tag, number: step } of workOf(plan))
      if (thirds.has(step))
        yield {
          range: opening(tag),
          step,
          message: `Task ${step} is the third in a row in its wave with no <automated> check.`,
        }
  },
})

const neverEnds = defineRule({
  id: 'verify-slow',
  dimension: '8',
  severity: 'blocker',
  summary:
    'A verification does not run in watch mode. A sleep above 30 seconds, or a whole end-to-end suite, is a warning.',
  *check({ plan, facts }) {
    if (automationExemption(facts.phase)) return
    for (const task of workOf(plan))
      for (const command of commandsOf(plan, task)) {
        const step = task.number
        const watch = watchModeIn(command)
        if (watch)
          yield {
            range: watch.range,
            step,
            message: `Task ${step} verifies in watch mode (${watch.value}), which never exits.`,
          }
        for (const slow of matchesIn(
          command,
          /\bsleep (\d+)|\b(?:playwright test|cypress run)(?= {0,9}(?:$|&|;))/gm,
        ))
          if (!slow.groups[0] || Number(slow.groups[0]) > 30)
            yield {
              range: slow.range,
              step,
              severity: 'warning',
              message: `${quote(slow.value)} makes the check of task ${step} slow. Use a quicker one.`,
            }
      }
  },
})

const testNeverWritten = defineRule({
  id: 'test-never-written',
  dimension: '8',
  severity: 'blocker',
  summary: 'A test file that a `MISSING` command waits for is written by an earlier task or plan.',
  *check({ plan, facts: { phase, path, source } }) {
    if (!phase || automationExemption(phase)) return
    const waveOf = (member: string) => wavesOf(phase).get(member)?.declared
    const earlier = (writer: { path: string }) => (waveOf(writer.path) ?? -1) < (waveOf(path) ?? Infinity)
    const written = new Set<string>()
    for (const task of workOf(plan)) {
      for (const file of filesOf(task)) written.add(file.value)
      for (const command of automatedOf(plan, task).filter(isMissing))
        for (const { value, range } of plainFilesIn(command)) {
          if (
            !isTestFile(value) ||
            !value.includes('/') ||
            written.has(value) ||
            source?.kindOf(value) === 'file'
          )
            continue
          if (!writtenInPhase(phase).get(value)?.some(earlier))
            yield {
              range,
              step: task.number,
              message: `Task ${task.number} waits for ${plainExcerpt(value)}, but no earlier task writes it.`,
            }
        }
    }
  },
})

const statesFailures = (plan: Plan) =>
  workOf(plan).some((task) => childOf(task.tag, 'verify')?.children.some(({ name }) => name === 'fails_when'))

const phaseStatesFailures = cached((phase: PhaseFacts) =>
  readMembers(phase).some(({ plan }) => statesFailures(plan)),
)

/** The commands that no `<fails_when>` with real content follows. */
function* unexplained(plan: Plan, task: Task) {
  const children =
    childOf(task.tag, 'verify')?.children.filter(
      ({ name }) => name === 'automated' || name === 'fails_when',
    ) ?? []
  for (const [index, tag] of children.entries()) {
    const next = children[index + 1]
    const reason = next?.name === 'fails_when' ? contentOf(plan, next).value.trim() : ''
    if (
      tag.name === 'automated' &&
      !isMissing(contentOf(plan, tag)) &&
      /^(?:|tbd|todo|n\/?a|none|unknown|tba|[?-])\.?$/i.test(reason)
    )
      yield tag
  }
}

const failureUnstated = defineRule({
  id: 'fails-when-missing',
  dimension: '8',
  severity: 'blocker',
  summary: 'In a phase that uses `<fails_when>`, each `<automated>` command has one.',
  *check({ plan, facts: { phase } }) {
    if (!phase || !phaseStatesFailures(phase) || automationExemption(phase)) return
    for (const task of workOf(plan))
      for (const tag of unexplained(plan, task))
        yield {
          range: opening(tag),
          step: task.number,
          message: `A command of task ${task.number} has no <fails_when> that says what failure looks like.`,
        }
  },
})

export const automationRules = [
  validationMissing,
  notAutomated,
  gap,
  neverEnds,
  testNeverWritten,
  failureUnstated,
]
