import type { Plan, Tag } from '../plan/model'
import { labelOf, roleOf } from './tag-roles'

export interface OutlineEntry {
  title: string
  /** From 0. */
  depth: number
  /** Where its line starts in the plan, or a place on that line. */
  at: number
}

/** How many levels of headings are listed. */
const levels = 3

function sectionEntry(tag: Tag): OutlineEntry {
  const title = roleOf(tag) === 'unknown' ? `<${tag.name}>` : labelOf(tag.name)
  return { title, depth: 0, at: tag.range.from }
}

/** A plan's headings, and a GSD plan's sections and tasks, in text order. Headings inside a section are its details. */
export function outlineOf(plan: Plan): OutlineEntry[] {
  const tags = plan.dialect === 'gsd' ? plan.tags : []
  let next = 0
  const headings = plan.headings.filter(({ range }) => {
    while ((tags[next]?.range.to ?? Infinity) < range.from) next++
    return range.from < (tags[next]?.range.from ?? Infinity)
  })
  // A lone title stands beside the sections, and not above them.
  const ranked =
    headings.filter(({ level }) => level === 1).length === 1
      ? headings.filter(({ level }) => level > 1)
      : headings
  const top = ranked.reduce((least, { level }) => Math.min(least, level), 6)
  const inSection = tags.some(({ name }) => name === 'tasks')
  return [
    ...headings.map(({ title, level, range }) => ({
      title,
      depth: Math.max(0, level - top),
      at: range.from,
    })),
    ...tags.filter((tag) => roleOf(tag) !== 'task').map(sectionEntry),
    ...plan.steps.flatMap(({ tag, number, title }) =>
      tag ? { title: `${number}. ${title}`, depth: inSection ? 1 : 0, at: tag.range.from } : [],
    ),
  ]
    .filter(({ depth }) => depth < levels)
    .sort((a, b) => a.at - b.at)
}
