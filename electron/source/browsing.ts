import { baseName, isCodeFile } from '#shared/checks/paths'
import type { CodeLine, FileUses, Found } from '#shared/protocol/code'
import { findText, listFiles } from './ripgrep'
import { Snapshot } from './snapshot'
import { sharedFiles, type Scope } from './scope'

const most = { files: 40, lines: 60, linesInFile: 5, usingFiles: 100, columns: 200 }

const firstOf = <Item>(items: Item[], count: number, complete = true): Found<Item> => ({
  items: items.slice(0, count),
  complete: complete && items.length <= count,
})

const isProse = (path: string) => /\.(?:md|mdx|markdown|rst|txt|adoc)$/i.test(path)

/** Lists are cut short, and a project's plans alone could fill one. */
const codeFirst = (a: string, b: string) => Number(isCodeFile(b)) - Number(isCodeFile(a))

/** One listing serves all the letters of a query. */
const listingLastsMs = 5000
const listings = new Map<string, Promise<string[]>>()

function filesOf(root: string) {
  const known = listings.get(root)
  if (known) return known
  const listing = listFiles(root)
  listings.set(root, listing)
  const drop = () => void setTimeout(() => listings.delete(root), listingLastsMs).unref()
  listing.then(drop, drop)
  return listing
}

/** First come the files whose name starts with the last word, then those whose name has it. Shorter paths win a tie. */
export async function findFiles(scope: Scope, query: string): Promise<Found<string>> {
  const words = query.normalize().toLowerCase().replaceAll('\\', '/').split(/\s+/)
  const last = baseName(words.at(-1) ?? '')
  const ranked = (sharedFiles(scope) ?? (await filesOf(scope.root))).flatMap((path) => {
    const lower = path.normalize().toLowerCase()
    if (!words.every((word) => lower.includes(word))) return []
    const at = baseName(lower).indexOf(last)
    return { path, rank: at === 0 ? 0 : at > 0 ? 1 : 2 }
  })
  ranked.sort((a, b) => a.rank - b.rank || a.path.length - b.path.length)
  return firstOf(
    ranked.map(({ path }) => path),
    most.files,
  )
}

/** A guest's few files are read one by one, so that nothing in the answer depends on any other file. */
function linesIn(root: string, files: string[], query: string) {
  const source = new Snapshot(root)
  const fold = (text: string) => (query === query.toLowerCase() ? text.toLowerCase() : text)
  const matches = files.flatMap((path) =>
    (source.read(path).text ?? '')
      .split('\n')
      .flatMap((text, index) => (fold(text).includes(query) ? { path, line: index + 1, text } : [])),
  )
  return { matches, complete: true }
}

export async function findLines(scope: Scope, query: string): Promise<Found<CodeLine>> {
  const files = sharedFiles(scope)
  const { matches, complete } = files ? linesIn(scope.root, files, query) : await findText(scope.root, query)
  const kept = matches
    .filter(({ path }, index) => matches[index - most.linesInFile]?.path !== path)
    .sort((a, b) => codeFirst(a.path, b.path))
  const found = firstOf(kept, most.lines, complete && kept.length === matches.length)
  const cut = (line: CodeLine) => ({ ...line, text: line.text.trim().slice(0, most.columns) })
  return { ...found, items: found.items.map(cut) }
}

/** Words in comments, strings and documents are no uses. An import is listed only if the file has no other use. */
export function findUses(
  scope: Scope,
  name: string,
  source = new Snapshot(scope.root),
): Promise<Found<FileUses>> {
  const shared = sharedFiles(scope)
  return source.answer(() => {
    const search = shared ? { files: shared, complete: true } : source.search([name]).get(name)
    const files = firstOf(
      search?.files.filter((path) => !isProse(path)).sort(codeFirst) ?? [],
      most.usingFiles,
      search?.complete,
    )
    const items = files.items.flatMap((path) => {
      const all = source.occurrences(path, name)
      const uses = all.filter(({ role }) => role === 'use' || role === 'unknown')
      const listed = uses.length > 0 ? uses : all.filter(({ role }) => role === 'import')
      return listed.length > 0 ? { path, lines: [...new Set(listed.map(({ line }) => line))] } : []
    })
    return { items, complete: files.complete }
  })
}
