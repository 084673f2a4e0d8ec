import type { Plan, Tag } from '../../plan/model'
import type { Located } from '../../plan/text'
import { childOf, contentOf, type Task } from './tasks'

/** The `<automated>` elements of a task, which some planners put beside `<verify>` rather than in it. */
const automatedTags = (task: Task): Tag[] =>
  [...(childOf(task.tag, 'verify')?.children ?? []), ...task.tag.children].filter(
    (tag) => tag.name === 'automated',
  )

export const automatedOf = (plan: Plan, task: Task): Located[] =>
  automatedTags(task)
    .map((tag) => contentOf(plan, tag))
    .filter(({ value }) => value.trim() !== '')

/** What a task runs to verify itself: its `<automated>` commands, or else a `<verify>` of plain text. */
export function commandsOf(plan: Plan, task: Task): Located[] {
  const verify = childOf(task.tag, 'verify')
  return verify?.children.length === 0 ? [contentOf(plan, verify)] : automatedOf(plan, task)
}

/** A placeholder for a test that an earlier plan has yet to write. */
export const isMissing = (command: Located) => /^\s*MISSING\b/.test(command.value)
