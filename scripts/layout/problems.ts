import type { Import } from './imports'

/** By folder, its entries from the top down. An entry imports only those in later rows, or in its own. `*` is any other. */
export type Layers = Record<string, string[][]>

/** An import, as one between the two entries of the deepest folder that holds both files. */
function betweenSiblings({ from, to }: Import) {
  const [source, target] = [from.split('/'), to.split('/')]
  const depth = source.findIndex((name, index) => name !== target[index])
  const entry = (path: string[]) => path.slice(0, depth + 1).join('/')
  return { folder: source.slice(0, depth).join('/'), importer: entry(source), imported: entry(target) }
}

const inWords = ({ from, to }: Import) => `${from} imports ${to}`

/** The shortest way from an entry back to itself, as one import for each hop. */
function cycleThrough(start: string, graph: Map<string, Map<string, Import>>): Import[] | undefined {
  const ways = new Map<string, Import[]>([[start, []]])
  for (const [entry, way] of ways)
    for (const [next, example] of graph.get(entry) ?? []) {
      if (next === start) return [...way, example]
      if (!ways.has(next)) ways.set(next, [...way, example])
    }
  return undefined
}

/** A message for each cycle between sibling files or folders, at any depth, and for each import that leads upwards. */
export function layoutProblems(imports: Import[], layers: Layers): string[] {
  const graph = new Map<string, Map<string, Import>>()
  const upwards = imports.flatMap((each) => {
    const { folder, importer, imported } = betweenSiblings(each)
    graph.set(importer, (graph.get(importer) ?? new Map<string, Import>()).set(imported, each))
    const rows = layers[folder] ?? []
    const rowOf = (entry: string) =>
      [entry.split('/').at(-1) ?? '', '*']
        .map((name) => rows.findIndex((row) => row.includes(name)))
        .find((row) => row !== -1)
    return (rowOf(imported) ?? Infinity) < (rowOf(importer) ?? -1)
      ? `${inWords(each)}, but ${imported} lies above ${importer}.`
      : []
  })
  const cycles = [...graph.keys()].flatMap((entry) => {
    const cycle = cycleThrough(entry, graph)?.map(inWords)
    return cycle ? `A cycle:\n  ${cycle.sort().join('\n  ')}` : []
  })
  return [...new Set(cycles), ...upwards]
}
