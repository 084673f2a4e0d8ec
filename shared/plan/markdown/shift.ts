import type { Block } from './markdown-blocks'
import type { Field, Step, Tag } from '../model'
import type { Located, Range } from '../text'

// Copies of what has been read, for when text before it grows or shrinks by `by`.
// Each field is written out: a keystroke makes thousands of copies, and spreading is several times slower.

export const shiftRange = ({ from, to }: Range, by: number): Range => ({ from: from + by, to: to + by })

const shiftLocated = ({ value, range }: Located, by: number): Located => ({
  value,
  range: shiftRange(range, by),
})

export const shiftBlock = (block: Block, by: number): Block => ({
  kind: block.kind,
  from: block.from + by,
  to: block.to + by,
  depth: block.depth,
  level: block.level,
  marker: block.marker,
  head: block.head,
  headFrom: block.headFrom + by,
  lead: block.lead,
  role: block.role,
  section: block.section,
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
    children: shiftAll(children, by, shiftTag),
  }
}

const shiftField = ({ name, value, range }: Field, by: number): Field => ({
  name,
  value,
  range: shiftRange(range, by),
})

const shiftAll = <T>(list: T[], by: number, shift: (item: T, by: number) => T) =>
  by === 0 || list.length === 0 ? list : list.map((item) => shift(item, by))

export const shiftStep = (step: Step, by: number): Step => ({
  number: step.number,
  title: step.title,
  titleRange: shiftRange(step.titleRange, by),
  range: shiftRange(step.range, by),
  type: step.type,
  pauses: step.pauses,
  done: step.done,
  group: step.group,
  files: shiftAll(step.files, by, shiftLocated),
  fields: shiftAll(step.fields, by, shiftField),
  substeps: shiftAll(step.substeps, by, shiftStep),
  label: step.label && shiftLocated(step.label, by),
  tag: step.tag,
})
