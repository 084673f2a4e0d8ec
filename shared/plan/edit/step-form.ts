import { childOf, titleSource } from '../read/gsd-steps'
import { trimmed } from '../lines'
import type { Plan, Step, Tag } from '../model'
import type { Range } from '../text'
import { taskTypes } from '../tags/vocabulary'

/** A verification that is one command is edited as that command, without its `<automated>` tags. */
export function editedElement(text: string, element: Tag): Tag {
  const [first] = element.children
  const content = trimmed(text, element.content)
  const fills = first?.range.from === content.from && first.range.to === content.to
  return fills && first.name === 'automated' ? first : element
}

/** Where a title is written, unless the text only implies it or spells it with YAML's escapes. */
function titleRangeOf({ text, frontmatter }: Plan, { tag, title, titleRange }: Step): Range | undefined {
  if (tag && !titleSource(text, tag).named) return undefined
  if (titleRange.from >= (frontmatter?.range.to ?? 0)) return titleRange
  const at = text.slice(titleRange.from, titleRange.to).indexOf(title)
  return at === -1 ? undefined : { from: titleRange.from + at, to: titleRange.from + at + title.length }
}

/** Where a step's field is written. The field `name` is its title. */
export function fieldRange(plan: Plan, step: Step, name: string): Range | undefined {
  if (name === 'name') return titleRangeOf(plan, step)
  if (!step.tag) return step.fields.find((field) => field.name === name)?.range
  const element = childOf(step.tag, name)
  return element && trimmed(plan.text, editedElement(plan.text, element).content)
}

/** The indentation that all lines of a field share, after the first. Blank lines have no part in it. */
export function sharedIndent(source: string): string {
  let shared: string | undefined
  for (const [, indent = ''] of source.matchAll(/\n([ \t]*)[^ \t\n]/g)) {
    shared ??= indent
    while (!indent.startsWith(shared)) shared = shared.slice(0, -1)
  }
  return shared ?? ''
}

export const indented = (text: string, indent: string) => text.replace(/\n(?=[ \t]*[^ \t\n])/g, `\n${indent}`)

const unindented = (source: string) =>
  source.replace(new RegExp(`\\n${sharedIndent(source)}(?=[ \\t]*[^ \\t\\n])`, 'g'), '\n')

/**
 * What a person can edit of a step, by field, with the empty fields that its type of task needs. Each is the text as
 * it is written, less its indentation, so that saving it gives back every byte that was not changed.
 */
export function formOf(plan: Plan, step: Step): Map<string, string> {
  const names = (step.tag?.children ?? step.fields).map(({ name }) => name)
  const needed = taskTypes.find(({ name }) => name === step.type)?.required ?? []
  const form = new Map<string, string>()
  for (const name of ['name', ...names, ...needed]) {
    const range = fieldRange(plan, step, name)
    const repeated = name !== 'name' && names.indexOf(name) !== names.lastIndexOf(name)
    // Options are elements, which a blank field could not make.
    if (repeated || (name === 'options' && !range)) continue
    form.set(
      name,
      range ? unindented(plan.text.slice(range.from, range.to)) : name === 'name' ? step.title : '',
    )
  }
  return form
}
