import type { GsdPlan } from '../../plan/model'
import { findTags } from '../../plan/tags/tags'
import { insertAt } from '../../plan/text'
import { fix } from '../fixes'
import { startOf } from '../gsd/frontmatter'
import { contentOf, isCheckpoint, opening, tasksOf } from '../gsd/tasks'
import { firstMatch, matchesIn, whole } from '../prose'
import { defineRule } from '../rule'

const sections = {
  objective: 'Say what it delivers, and why.',
  execution_context: 'List the workflow files that the executor reads first.',
  context: 'List the files that the executor needs to read.',
}

/** A decision checkpoint has a `<context>` of its own, which is not the plan's. */
export const sectionOf = (plan: GsdPlan, name: string) =>
  plan.tags.find((tag) => tag.name === name) ??
  findTags(
    plan.tags.filter((tag) => tag.name !== 'tasks' && tag.name !== 'task'),
    name,
  ).find(
    (tag) => !tasksOf(plan).some((task) => task.range.from < tag.range.from && tag.range.to < task.range.to),
  )

const sectionMissing = defineRule({
  id: 'section-missing',
  dimension: 'schema',
  severity: 'warning',
  summary: 'The body has an `<objective>`, an `<execution_context>` and a `<context>`, none of them empty.',
  *check({ plan }) {
    // With neither frontmatter nor tags the file is plain prose, which other rules say once.
    if (!plan.frontmatter && !plan.tags.length) return
    const [first] = plan.tags
    for (const [name, advice] of Object.entries(sections)) {
      const tag = sectionOf(plan, name)
      if (!tag)
        yield {
          range: first ? opening(first) : startOf(plan),
          subject: [name, 'absent'],
          message: `The plan has no <${name}>. ${advice}`,
        }
      else if (!contentOf(plan, tag).value.trim())
        yield {
          range: opening(tag),
          subject: [name, 'empty'],
          message: `The plan's <${name}> is empty. ${advice}`,
        }
    }
  },
})

const referenceMissing = defineRule({
  id: 'workflow-reference-missing',
  dimension: 'schema',
  severity: 'warning',
  summary:
    '`<execution_context>` names the execute-plan workflow, and the checkpoints reference if the plan has a checkpoint.',
  *check({ plan }) {
    const tag = sectionOf(plan, 'execution_context')
    const content = tag && contentOf(plan, tag)
    if (!tag || !content?.value.trim()) return
    const install = firstMatch(content, /@(\S{1,300}\/)(?:workflows|templates|references)\/[\w-]+\.md/g)
    const add = (path: string) => install && insertAt(install.range.from, `@${install.groups[0]}${path}\n`)
    if (!/execute-(?:plan|phase)/.test(content.value))
      yield {
        range: opening(tag),
        subject: 'workflow',
        message: '<execution_context> does not name the workflow, workflows/execute-plan.md.',
        fix: fix('Add the workflow', add('workflows/execute-plan.md')),
      }
    if (plan.steps.some(isCheckpoint) && !plan.text.includes('checkpoints.md'))
      yield {
        range: opening(tag),
        subject: 'checkpoints',
        message:
          'The plan has a checkpoint, but <execution_context> does not name references/checkpoints.md.',
        fix: fix('Add the reference', add('references/checkpoints.md')),
      }
  },
})

const unfinished = defineRule({
  id: 'plan-unfinished',
  dimension: '2',
  severity: 'blocker',
  summary: "The planner's `gsd:write-continue` marker is gone, so the file was written to its end.",
  *check({ plan }) {
    for (const { range } of matchesIn(whole(plan.text), /(?<!`)<!-- ?gsd:write-continue ?-->/g))
      yield {
        range,
        message: 'The planner stopped here before it had finished the file. Have it write the rest.',
      }
  },
})

export const sectionRules = [sectionMissing, referenceMissing, unfinished]
