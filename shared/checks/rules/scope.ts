import { field, keyRange, listField, scalarIn } from '../gsd/frontmatter'
import { filesOf, opening, workOf } from '../gsd/tasks'
import { workflowSetting } from '../neighbours/config'
import { cleanPaths } from '../paths'
import { defineRule } from '../rule'

const tasks = defineRule({
  id: 'too-many-tasks',
  dimension: '5',
  severity: 'blocker',
  summary: 'A plan has two or three tasks, checkpoints aside. Four warn, and five block.',
  *check({ plan }) {
    const work = workOf(plan)
    const over = work[4] ?? work[3]
    if (over)
      yield {
        range: opening(over.tag),
        subject: work.length,
        message: `The plan has ${work.length} tasks; two or three fit an agent's context. Split it.`,
        severity: work.length === 4 ? 'warning' : undefined,
      }
  },
})

const files = defineRule({
  id: 'too-many-files',
  dimension: '5',
  severity: 'blocker',
  summary: 'A plan modifies at most 10 files. From 11 to 14 warn, and 15 block.',
  *check({ plan }) {
    const declared = cleanPaths(listField(plan, 'files_modified'))
    const { size } = new Set(
      (declared.length ? declared : plan.steps.flatMap(filesOf)).map((file) => file.value),
    )
    if (size > 10)
      yield {
        range: keyRange(plan, 'files_modified'),
        subject: size,
        message: `The plan modifies ${size} files; up to 10 fit an agent's context. Split it.`,
        severity: size < 15 ? 'warning' : undefined,
      }
  },
})

const estimate = defineRule({
  id: 'estimate-over-budget',
  dimension: '5',
  severity: 'warning',
  summary: "`estimate.tokens` is within the project's `workflow.smart_zone_tokens` (100,000 by default).",
  *check({ plan, facts }) {
    const node = field(plan, 'estimate')
    const tokens = node && scalarIn(node, 'tokens')
    if (tokens && Number(tokens.value) > Number(workflowSetting(facts.phase, 'smart_zone_tokens') ?? 100_000))
      yield {
        range: tokens.range,
        message: "The estimate is above the project's token budget for one plan. Split it.",
      }
  },
})

export const scopeRules = [tasks, files, estimate]
