import { closest, distance } from 'fastest-levenshtein'
import type { Plan } from '../../plan/model'
import { insertAt, replace } from '../../plan/text'
import { taskTypes } from '../../plan/tags/vocabulary'
import { fix } from '../fixes'
import { startOf } from '../gsd/frontmatter'
import { childOf, contentOf, isCheckpoint, opening, tasksOf, type Task } from '../gsd/tasks'
import { defineRule, type Violation } from '../rule'
import { listOf, quote } from '../wording'

const typeNamed = (name?: string) => taskTypes.find((type) => type.name === name)

function childrenFor(task: Task): { required: readonly string[]; recommended: readonly string[] } {
  if (task.tag.name === 'feature')
    return { required: ['name', 'files', 'behavior', 'implementation'], recommended: [] }
  // GSD's CLI wants an action of a `tdd` task and its checker an implementation, so either shape is accepted.
  const name = task.type === 'tdd' && childOf(task.tag, 'action') ? 'auto' : task.type
  const type = typeNamed(name) ?? (isCheckpoint(task) ? undefined : typeNamed('auto'))
  if (!type) return { required: ['resume-signal'], recommended: [] }
  const testFirst = task.tag.attributes.get('tdd')?.value === 'true'
  return {
    required: type.required,
    recommended: [
      ...type.recommended.filter((child) => child !== 'name'),
      ...(testFirst ? ['behavior'] : []),
    ],
  }
}

const isBlank = (text: string) =>
  /^(?:<\/?[\w-]+>|<!--[^>]*-->|[\s…]|\.{3}|tbd|todo){0,400}$/i.test(text.trim())

function* lacking(plan: Plan, which: 'required' | 'recommended'): Generator<Violation> {
  for (const task of tasksOf(plan))
    for (const name of childrenFor(task)[which]) {
      const child = childOf(task.tag, name)
      const step = task.number
      if (!child && !task.tag.attributes.get(name)?.value)
        yield {
          range: opening(task.tag),
          step,
          subject: [name, 'absent'],
          message: `Task ${step} has no <${name}>.`,
        }
      else if (child && isBlank(contentOf(plan, child).value))
        yield {
          range: opening(child),
          step,
          subject: [name, 'empty'],
          message: `Task ${step} has an empty <${name}>.`,
        }
    }
}

const missingField = defineRule({
  id: 'task-missing-field',
  dimension: '2',
  severity: 'blocker',
  summary: 'Each task and checkpoint has the fields that its type requires, and none is empty.',
  check: ({ plan }) => lacking(plan, 'required'),
})

const missingGuidance = defineRule({
  id: 'task-missing-guidance',
  dimension: '2',
  severity: 'warning',
  summary:
    'Each task has `<read_first>` and `<acceptance_criteria>`, and one with `tdd="true"` has `<behavior>`.',
  check: ({ plan }) => lacking(plan, 'recommended'),
})

const typeNames = taskTypes.map(({ name }) => name)

const unknownType = defineRule({
  id: 'task-type-unknown',
  dimension: '2',
  severity: 'blocker',
  summary:
    'Each task has a type that GSD knows. No type at all, or an unknown kind of checkpoint, is a warning.',
  *check({ plan }) {
    for (const task of tasksOf(plan)) {
      const { tag, number: step } = task
      const type = tag.attributes.get('type')
      if (tag.name !== 'task' || typeNamed(type?.value) || type?.value === 'checkpoint:tdd-review') continue
      if (!type) {
        const repair = childOf(tag, 'resume-signal')
          ? undefined
          : insertAt(tag.range.from + '<task'.length, ' type="auto"')
        yield {
          range: opening(tag),
          step,
          severity: 'warning',
          message: `Task ${step} has no type.`,
          fix: fix('Set to auto', repair),
        }
        continue
      }
      const written = type.value.slice(0, 60).toLowerCase()
      const nearest = closest(written, typeNames)
      const meant =
        typeNamed(`checkpoint:${written}`)?.name ??
        (distance(written, nearest) <= written.length / 4 + 1 && written.length > 3 ? nearest : undefined)
      yield {
        range: type.range,
        step,
        message: `Task ${step} has the unknown type ${quote(type.value)}. Use ${meant ?? 'auto, or a checkpoint type'}.`,
        severity: written.startsWith('checkpoint:') && !meant ? 'warning' : undefined,
        fix: meant ? fix(`Set to ${meant}`, replace(type.range, meant)) : undefined,
      }
    }
  },
})

const allowed = {
  gate: ['blocking', 'blocking-human', 'advisory'],
  rating: ['reversible', 'costly', 'one-way'],
}

const badAttribute = defineRule({
  id: 'task-bad-attribute',
  dimension: '2',
  severity: 'warning',
  summary: "A task's `gate` and its reversibility `rating` have values that GSD knows.",
  *check({ plan }) {
    for (const { tag, number: step } of tasksOf(plan))
      for (const [name, values] of Object.entries(allowed)) {
        const attribute = (name === 'gate' ? tag : childOf(tag, 'reversibility'))?.attributes.get(name)
        if (attribute && !values.includes(attribute.value))
          yield {
            range: attribute.range,
            step,
            subject: name,
            message: `The ${name} of task ${step} must be ${listOf(values, 'or')}, not ${quote(attribute.value)}.`,
          }
      }
  },
})

const noTasks = defineRule({
  id: 'tasks-missing',
  dimension: '2',
  severity: 'warning',
  summary: 'The plan has at least one `<task>`, or a `<feature>`.',
  *check({ plan }) {
    if (tasksOf(plan).length) return
    const wrapper = plan.tags.find((tag) => tag.name === 'tasks')
    yield {
      range: wrapper ? opening(wrapper) : (plan.steps[0]?.titleRange ?? startOf(plan)),
      subject: plan.steps.length ? 'other-steps' : 'no-steps',
      message: plan.steps.length
        ? 'The steps are not <task> elements, so their files and verification cannot be checked.'
        : 'The plan has no <task>, so there is nothing to execute.',
    }
  },
})

export const taskRules = [missingField, missingGuidance, unknownType, badAttribute, noTasks]
