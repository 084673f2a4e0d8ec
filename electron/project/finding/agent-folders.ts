import { join } from 'node:path'
import { findNodeAtLocation, parseTree } from 'jsonc-parser'
import { claudeHome, geminiHome } from './agent-homes'
import { attempt, homeFolder, isInside, partsBelow, realPath, resolveInside } from '../files/disk'
import { textIfReadable } from '../files/text-file'

const geminiRegistry = () => join(geminiHome(), 'projects.json')

/** The second is where the macOS sandbox moves it. */
const geminiTemporaryFolders = () =>
  [join(geminiHome(), 'tmp'), join(homeFolder(), '.cache', '.gemini', 'tmp')].map(
    (folder) => realPath(folder) ?? folder,
  )

/** Each agent's setting for its plan folder. Of its files, the first that has the setting wins. */
export const agentSettings = [
  { key: ['general', 'plan', 'directory'], files: ['.gemini/settings.json'], home: geminiHome },
  {
    key: ['plansDirectory'],
    files: ['.claude/settings.local.json', '.claude/settings.json'],
    home: claudeHome,
  },
]

/** Both agents allow comments in their JSON. */
function jsonAt(file: string, key: string[]) {
  const text = textIfReadable(file)
  const tree = text ? attempt(() => parseTree(text)) : undefined
  return tree && findNodeAtLocation(tree, key)
}

/** The folders inside the project that agents are set to keep their plans in. */
export function configuredFolders(root: string): string[] {
  return agentSettings.flatMap(({ key, files, home }) => {
    const own = files.flatMap((file) => resolveInside(root, file)?.path ?? [])
    const folder = [...own, join(home(), 'settings.json')]
      .map((file): unknown => jsonAt(file, key)?.value)
      .find((value) => typeof value === 'string')
    return (folder && resolveInside(root, folder)?.path) || []
  })
}

/** The projects that Gemini CLI knows, each with the name of its temporary folder. */
function geminiProjects(): { project: string; slug: string }[] {
  return (jsonAt(geminiRegistry(), ['projects'])?.children ?? []).flatMap(({ children = [] }) => {
    const [project, slug] = children.map((node): unknown => node.value)
    const usable = typeof project === 'string' && typeof slug === 'string' && /^\w[\w.-]*$/.test(slug)
    return usable ? { project, slug } : []
  })
}

/** Gemini CLI writes Windows paths in lower case. */
const samePath = (a: string, b: string) =>
  process.platform === 'win32' ? a.toLowerCase() === b.toLowerCase() : a === b

/** Gemini CLI's temporary folders for a project. Their name is looked up, as it depends on earlier clashes. */
export function geminiFolders(root: string): string[] {
  const slug = geminiProjects().find(({ project }) => samePath(project, root))?.slug
  return slug ? geminiTemporaryFolders().map((folder) => join(folder, slug)) : []
}

/** The project that a path in one of Gemini CLI's temporary folders belongs to. */
export function geminiProjectOf(path: string): string | undefined {
  const folder = geminiTemporaryFolders().find((candidate) => isInside(candidate, path))
  const slug = folder && partsBelow(folder, path)[0]
  if (!slug) return undefined
  const project =
    geminiProjects().find((known) => known.slug === slug)?.project ??
    textIfReadable(join(folder, slug, '.project_root'))?.trim()
  return project ? realPath(project) : undefined
}

/** The user's own files that say where agents keep plans. */
export const userSettingsFiles = () => [
  geminiRegistry(),
  ...agentSettings.map(({ home }) => join(home(), 'settings.json')),
]
