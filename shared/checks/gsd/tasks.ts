import type { Plan, Step, Tag } from '../../plan/model'
import type { Located, Range } from '../../plan/text'
import { cached } from '../cache'
import { cleanPaths } from '../paths'
import { declaredFiles } from './frontmatter'

/** A step that is written as a `<task>` or `<feature>` element. */
export type Task = Step & { tag: Tag }

export const tasksOf = cached((plan: Plan) => plan.steps.filter((step): step is Task => !!step.tag))

export const isCheckpoint = (step: Step) => step.type?.startsWith('checkpoint') ?? false

/** The tasks that an agent carries out alone. */
export const workOf = cached((plan: Plan) => tasksOf(plan).filter((task) => !isCheckpoint(task)))

export const childOf = (tag: Tag, name: string) => tag.children.find((child) => child.name === name)

export const opening = (tag: Tag): Range => ({ from: tag.range.from, to: tag.content.from })

export const contentOf = (plan: Plan, tag: Tag): Located => ({
  value: plan.text.slice(tag.content.from, tag.content.to),
  range: tag.content,
})

/** The contents of those of a task's children that have one of the names. */
export const partsOf = (plan: Plan, task: Task, ...names: string[]) =>
  task.tag.children.filter((child) => names.includes(child.name)).map((child) => contentOf(plan, child))

/** What a task tells the agent to do. */
export const instructionsOf = (plan: Plan, task: Task) => partsOf(plan, task, 'action', 'implementation')

export const filesOf = cached((step: Step) => cleanPaths(step.files))

/** Every file that the plan writes, by its frontmatter or by its tasks. */
export const writtenFiles = cached(
  (plan: Plan) => new Set([...declaredFiles(plan), ...plan.steps.flatMap(filesOf)].map((file) => file.value)),
)
