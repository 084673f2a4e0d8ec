import { existsSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { configuredFolders, geminiFolders } from './agent-folders'
import { entriesOf, homeFolder, isInside, partsBelow } from '../files/disk'
import { holdsPhases, isNumberedPlanName, isPlanName } from '../gsd/gsd-names'
import type { ProjectSettings } from '../model'

/** A place where plans are kept. */
export interface PlanFolder {
  /** The names that lead to it. `*` is any name. */
  at: string[]
  /** How many levels of folders below it may hold plans. */
  depth: number
  /** Whether a Markdown file is a plan, given the folders between this one and the file. */
  accepts(name: string, between: string[]): boolean
  /** The tool that keeps its plans there. */
  tool?: string
}

/** The plan folders under one real folder, which no link may leave. */
interface PlanTree {
  base: string
  folders: PlanFolder[]
}

export const isMarkdown = (name: string) => /\.(?:md|markdown)$/i.test(name)

/** Files that stand beside plans, and Planroom's own approval records. */
const anyDocument = (name: string) =>
  !/^(?:readme|index|claude|agents|gemini|_?template)\.\w+$|\.(?:approval|review)\.md$/i.test(name)

const folder = (path: string, rest: Partial<PlanFolder> = {}): PlanFolder => ({
  at: path.split('/'),
  depth: 4,
  accepts: anyDocument,
  ...rest,
})

const conductorNotes = /^(?:product|product-guidelines|tech-stack|workflow|tracks)\.md$/

export const knownFolders: PlanFolder[] = [
  folder('.planning', {
    depth: 7,
    accepts: (name, between) => isNumberedPlanName(name) || (isPlanName(name) && between.some(holdsPhases)),
  }),
  folder('docs/plans'),
  folder('docs/*/plans'),
  folder('docs/*/superpowers/plans'),
  folder('docs/exec-plans'),
  folder('plans'),
  folder('.plans'),
  folder('.agent/plans'),
  folder('.agents/plans'),
  folder('.claude/plans', { tool: 'Claude Code' }),
  folder('.gemini/plans', { tool: 'Gemini CLI' }),
  folder('.cursor/plans', { tool: 'Cursor' }),
  folder('conductor', {
    tool: 'Conductor',
    depth: 2,
    accepts: (name, between) =>
      between.length > 0 ? name === 'plan.md' : anyDocument(name) && !conductorNotes.test(name),
  }),
  ...['specs', '.specify/specs'].map((path) =>
    folder(path, {
      tool: 'spec-kit',
      depth: 1,
      accepts: (name) => name === 'plan.md' || name === 'tasks.md',
    }),
  ),
  folder('.kiro/specs', { tool: 'Kiro', depth: 2, accepts: (name) => name === 'tasks.md' }),
  folder('openspec/changes', { tool: 'OpenSpec', depth: 2, accepts: (name) => name === 'tasks.md' }),
]

/** Older releases of Gemini CLI have no folder for each session. */
const geminiSessions = [folder('*/plans', { depth: 0 }), folder('plans', { depth: 0 })]

/** In the home folder these belong to a tool, and hold the plans of all the user's projects. */
const isToolsOwn = ({ at, tool }: PlanFolder) => tool !== undefined && at[0]?.startsWith('.') === true

const leadsTo = (at: string[], parts: string[]) =>
  at.every(
    (name, index) =>
      index >= parts.length || name === '*' || name.toLowerCase() === parts[index]?.toLowerCase(),
  )

/** Whether a folder, given as the names that lead to it, is this plan folder or lies in it. */
export const liesIn = ({ at, depth }: PlanFolder, parts: string[]) =>
  parts.length >= at.length && parts.length <= at.length + depth && leadsTo(at, parts)

/** Whether a folder holds plans or is on the way to one that does. No other folder is ever listed or watched. */
export const isWorthEntering = (folders: PlanFolder[], parts: string[]) =>
  !parts.some((name) => name === 'node_modules' || name === '.git') &&
  folders.some(({ at, depth }) => parts.length <= at.length + depth && leadsTo(at, parts))

function topFolder(root: string, named: boolean): PlanFolder {
  // A file opened from `~/.claude/plans` has that folder for its project, and other projects' plans beside it.
  if (basename(root) === 'plans' && basename(dirname(root)).startsWith('.'))
    return { at: [], depth: 0, accepts: () => false }
  const allArePlans = named || basename(root) === 'plans'
  const isPlan = (name: string) =>
    /^(?:implementation[-_])?plan\.md$|\.plan\.md$/i.test(name) || isNumberedPlanName(name)
  return { at: [], depth: 0, accepts: allArePlans ? anyDocument : isPlan }
}

/** Everywhere that this project's plans may be, whether or not the folders exist yet. The project comes first. */
export function planTrees(root: string, settings: ProjectSettings): PlanTree[] {
  const known = root === homeFolder() ? knownFolders.filter((each) => !isToolsOwn(each)) : knownFolders
  // Conductor points Gemini CLI at its own folder, where not every document is a plan.
  const configured = configuredFolders(root).filter((path) => partsBelow(root, path)[0] !== 'conductor')
  const named = [...settings.folders, ...configured].map((path) => partsBelow(root, path))
  const below = named.filter((at) => at.length > 0).map((at) => folder(at.join('/')))
  return [
    { base: root, folders: [...known, ...below, topFolder(root, below.length < named.length)] },
    ...geminiFolders(root).map((base) => ({ base, folders: geminiSessions })),
  ]
}

/** The real paths of a tree's plans, and of the files and folders that were reached through a link. */
export function walkPlanTree(
  { base, folders }: PlanTree,
  onUnreadable?: (folder: string) => void,
): { plans: string[]; linked: string[] } {
  const plans: string[] = []
  const linked: string[] = []
  const followed = new Set([base])
  const visit = (path: string, parts: string[]) => {
    const here = folders.filter((each) => liesIn(each, parts))
    for (const entry of entriesOf(path, base, here.length > 0 ? onUnreadable : undefined)) {
      const { name } = entry
      if (entry.folder) {
        if (!isWorthEntering(folders, [...parts, name])) continue
        if (entry.linked && (followed.has(entry.path) || isInside(entry.path, path))) continue
        if (entry.linked) followed.add(entry.path)
        visit(entry.path, [...parts, name])
      } else {
        // Editors and macOS leave hidden twins of a file: `.#plan.md`, `._plan.md`.
        if (name.startsWith('.') || !isMarkdown(name)) continue
        if (!here.some((each) => each.accepts(name, parts.slice(each.at.length)))) continue
        plans.push(entry.path)
      }
      if (entry.linked) linked.push(entry.path)
    }
  }
  if (existsSync(base)) visit(base, [])
  return { plans, linked }
}
