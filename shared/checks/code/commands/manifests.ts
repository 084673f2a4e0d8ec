import * as v from 'valibot'
import { cached } from '../../cache'
import { baseName } from '../../paths'
import type { Source } from '../../source'
import type { NeededTask } from './needs'
import { joinPath, type Run } from './runs'

const table = v.fallback(v.record(v.string(), v.unknown()), {})
const packageJson = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    name: v.fallback(v.string(), ''),
    scripts: table,
    dependencies: table,
    devDependencies: table,
    peerDependencies: table,
    optionalDependencies: table,
  }),
)

/** A package.json, a Makefile or a justfile. */
export interface Manifest {
  path: string
  /** The scripts, targets or recipes that it defines. `undefined` if they cannot all be known. */
  tasks?: string[]
  name?: string
  packages?: string[]
}

function readPackage(path: string, text: string): Manifest {
  const parsed = v.safeParse(packageJson, text)
  if (!parsed.success) return { path }
  const { name, scripts, ...dependencies } = parsed.output
  return {
    path,
    name,
    tasks: Object.keys(scripts),
    packages: Object.values(dependencies).flatMap(Object.keys),
  }
}

function readMakefile(path: string, text: string): Manifest {
  const targets = [...text.replaceAll('\\\n', ' ').matchAll(/^([^\s#:=][^#:=\n]*):(?!:?=)/gm)].flatMap(
    ([, names = '']) => names.trim().split(/\s+/),
  )
  // An included file, a variable or a pattern may give it any target.
  const open =
    /^[ \t]*(?:-|s)?include |\$\(eval/m.test(text) ||
    targets.some((name) => /\$|%(?!\.)|^\.DEFAULT$/.test(name))
  return { path, tasks: open ? undefined : targets.filter((name) => !name.startsWith('.')) }
}

function readJustfile(path: string, text: string): Manifest {
  const recipes = [...text.matchAll(/^(?:alias +([\w-]+)|@?([\w-]+)(?: [^\n:]*)?:(?!=))/gm)]
  const open = /^(?:import|mod|set fallback)\b/m.test(text)
  return { path, tasks: open ? undefined : recipes.map(([, alias, name]) => alias ?? name ?? '') }
}

export const manifestNames = {
  script: ['package.json'],
  target: ['Makefile', 'makefile', 'GNUmakefile'],
  recipe: ['justfile', 'Justfile', '.justfile'],
}

const manifestsOf = cached((_: Source) => new Map<string, Manifest>())

export function readManifest(source: Source, path: string): Manifest {
  const known = manifestsOf(source).get(path)
  if (known) return known
  const { text } = source.read(path)
  const name = baseName(path)
  const read = name === 'package.json' ? readPackage : /just/i.test(name) ? readJustfile : readMakefile
  const manifest = text === undefined ? { path } : read(path, text)
  manifestsOf(source).set(path, manifest)
  return manifest
}

/** A folder and those above it, up to the project's root. */
export const foldersUp = (folder: string): string[] =>
  folder === '' || folder.startsWith('..') ? [folder] : [folder, ...foldersUp(joinPath(folder, '..'))]

/** The paths of the manifests with these names in the folders, in the folders' order. */
export const manifestsIn = (source: Source, folders: string[], names: string[]) =>
  folders
    .flatMap((folder) => names.map((name) => joinPath(folder, name)))
    .filter((path) => source.kindOf(path) === 'file')

const mostManifests = 300

/** Every manifest with one of these names, or `undefined` if there are too many to read. */
export function allManifests(source: Source, names: string[]): Manifest[] | undefined {
  const paths = names.flatMap((name) => source.endingIn(name))
  return paths.length > mostManifests ? undefined : paths.map((path) => readManifest(source, path))
}

/** The manifests that a call may take its task from. `undefined` if that is not known. */
export function manifestsFor(
  source: Source,
  run: Run,
  { kind, workspace }: NeededTask,
): Manifest[] | undefined {
  const names = manifestNames[kind]
  if (workspace !== undefined)
    return allManifests(source, names)?.filter(
      ({ name, path }) => name === workspace || path === joinPath(workspace, 'package.json'),
    )
  if (!run.stated) return run.folders.length ? allManifests(source, names) : undefined
  if (run.folders.some((folder) => source.kindOf(folder || '.') !== 'folder')) return undefined
  // npm and just look in the folders above as well, and make does not.
  return run.folders
    .flatMap((folder) =>
      manifestsIn(source, kind === 'target' ? [folder] : foldersUp(folder), names).slice(0, 1),
    )
    .map((path) => readManifest(source, path))
}

/** `"lint": …` in a package.json, or `lint:` in a Makefile. */
export const definitionOf = (name: string) =>
  new RegExp(`(?:["'\`]|^[ \\t+]{0,12})${name.replace(/\W/g, '\\$&')}["'\`]?:`, 'm')
