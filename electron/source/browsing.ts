import { definitionsIn } from '#shared/checks/code/definitions'
import { baseName, isCodeFile } from '#shared/checks/paths'
import type { Target } from '#shared/checks/reference'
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

/** The files that may hold a name, without documents. Call it inside `source.answer`. */
function holdersOf(scope: Scope, name: string, source: Snapshot) {
  const shared = sharedFiles(scope)
  const search = shared ? { files: shared, complete: true } : source.search([name]).get(name)
  return {
    files: search?.files.filter((path) => !isProse(path)).sort(codeFirst) ?? [],
    complete: search?.complete,
  }
}

/** Words in comments, strings and documents are no uses. An import is listed only if the file has no other use. */
export function findUses(
  scope: Scope,
  name: string,
  source = new Snapshot(scope.root),
): Promise<Found<FileUses>> {
  return source.answer(() => {
    const holders = holdersOf(scope, name, source)
    const files = firstOf(holders.files, most.usingFiles, holders.complete)
    const items = files.items.flatMap((path) => {
      const all = source.occurrences(path, name)
      const uses = all.filter(({ role }) => role === 'use' || role === 'unknown')
      const listed = uses.length > 0 ? uses : all.filter(({ role }) => role === 'import')
      return listed.length > 0 ? { path, lines: [...new Set(listed.map(({ line }) => line))] } : []
    })
    return { items, complete: files.complete }
  })
}

/** Where a name is defined: in the file `from` if that defines it, and otherwise in any other. */
export function findDefinitions(
  scope: Scope,
  name: string,
  from: string,
  source = new Snapshot(scope.root),
): Promise<Target[]> {
  function definedIn(path: string) {
    const guessed = definitionsIn(source.read(path).text?.split('\n') ?? [], name)
    // Parsing is slow, so it only confirms a file in which some line looks like a definition.
    const symbols = guessed.length > 0 || path === from ? source.symbols(path) : []
    const parsed = symbols
      ?.filter((symbol) => symbol.name === name && (!symbol.local || path === from))
      .map(({ fromLine, toLine, kind }) => ({ first: fromLine, last: toLine, isField: kind === 'field' }))
    const places = parsed ?? guessed.map((lines) => ({ ...lines, isField: false }))
    return places.map(({ first, last, isField }) => ({ target: { path, lines: { first, last } }, isField }))
  }
  return source.answer(() => {
    const files = holdersOf(scope, name, source).files.filter(isCodeFile)
    const own = files.includes(from) ? definedIn(from) : []
    const all = own.length > 0 ? own : files.flatMap(definedIn)
    // The key of an object often repeats the name of the function or class that it holds.
    const others = all.filter(({ isField }) => !isField)
    return (others.length > 0 ? others : all).slice(0, most.files).map(({ target }) => target)
  })
}
