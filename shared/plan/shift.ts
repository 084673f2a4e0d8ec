import type { Block } from './markdown-blocks'
import type { Step, Tag } from './model'
import type { Located, Range } from './text'

// Copies of what has been read, for when text before it grows or shrinks by `by`.

export const shiftRange = ({ from, to }: Range, by: number): Range => ({ from: from + by, to: to + by })

const shiftLocated = ({ value, range }: Located, by: number): Located => ({
  value,
  range: shiftRange(range, by),
})

export const shiftBlock = (block: Block, by: number): Block => ({
  ...block,
  from: block.from + by,
  to: block.to + by,
  headFrom: block.headFrom + by,
})

export function shiftTag({ name, attributes, range, content, closed, children }: Tag, by: number): Tag {
  const moved = attributes.size === 0 ? undefined : new Map<string, Located>()
  if (moved) for (const [key, value] of attributes) moved.set(key, shiftLocated(value, by))
  return {
    name,
    attributes: moved ?? attributes,
    range: shiftRange(range, by),
    content: shiftRange(content, by),
    closed,
    children: children.map((child) => shiftTag(child, by)),
  }
}

/** Its `tag` is left for the caller to set. */
export const shiftStep = (step: Step, by: number): Step =>
  by === 0
    ? { ...step }
    : {
        ...step,
        titleRange: shiftRange(step.titleRange, by),
        range: shiftRange(step.range, by),
        files: step.files.map((file) => shiftLocated(file, by)),
        fields: step.fields.map(({ name, value, range }) => ({ name, value, range: shiftRange(range, by) })),
        substeps: step.substeps.map((substep) => shiftStep(substep, by)),
        label: step.label && shiftLocated(step.label, by),
      }
