import type { Step, StepLevel } from '../model'
import { isFairAlternative, type Family, type FamilyKind } from '../markdown/step-families'

type LevelKind = FamilyKind | 'todo' | 'sub-heading'

const labels: Record<LevelKind, string> = {
  todo: 'To-dos',
  step: 'Steps',
  task: 'Tasks',
  file: 'Files',
  phase: 'Phases',
  milestone: 'Milestones',
  'numbered-heading': 'Numbered headings',
  'sub-heading': 'Sub-headings',
  heading: 'Headings',
  'sub-step': 'Sub-steps',
  checklist: 'Checklist',
  'numbered-list': 'Numbered list',
  bullet: 'Bullets',
  table: 'Table',
}

const mostLevels = 4

/** The ways to count the steps that a reviewer can choose from: the most likely first, and one of each kind. */
export function levelsOf(families: Family[], todos: Step[]): StepLevel[] {
  const offered = new Map<LevelKind, { id: string; count: number; depth?: number }>()
  if (todos.length > 0) offered.set('todo', { id: 'todos', count: todos.length })
  for (const family of families) {
    const { id, members } = family
    const depth = members[0]?.block.level ?? 0
    const isInner = family.kind === 'numbered-heading' && depth > (offered.get(family.kind)?.depth ?? depth)
    const kind = isInner ? 'sub-heading' : family.kind
    const fair = offered.size === 0 || (isFairAlternative(family) && !offered.has(kind))
    if (fair && offered.size < mostLevels) offered.set(kind, { id, count: members.length, depth })
  }
  return [...offered].map(([kind, { id, count }]) => ({ id, label: labels[kind], count }))
}
