import { setImmediate as nextTurn } from 'node:timers/promises'
import { addTo } from '#shared/checks/cache'
import { baseName } from '#shared/checks/paths'
import { NotReady, type PathKind, type Source, type SourceText, type WordSearch } from '#shared/checks/source'
import { messageOf } from '#shared/protocol/refusal'
import { remembered } from '../project/files/remembered'
import { ignoreTest } from './ignoring'
import { placeOf, textAt, type Place } from './read'
import { findNames, listFiles } from './ripgrep'
import { grammarFor, loadGrammar, parserFor } from './syntax/grammars'
import { occurrencesIn, readOutline, type Outline } from './syntax/outline'
import { namesIn, offsetsOf } from './words'

/** For a word of several names, such as `Cart.total`: how many files that hold all its names are read to find it. */
const mostCandidates = 500

/** One instance, since a pass over many plans throws it often, and taking a stack trace is slow. */
const notReady = new NotReady('The code was used outside `Snapshot.answer`.')

/** The project could not be listed or searched, or a grammar could not be loaded. */
export class Unavailable extends Error {}

/** A project's code as it was when first looked at. It remembers every answer, so make another when the code changes. */
export class Snapshot implements Source {
  readonly root: string
  readonly #isPlan: (path: string) => boolean
  readonly #places = new Map<string, Place | undefined>()
  readonly #texts = new Map<string, SourceText>()
  readonly #outlines = new Map<string, Outline | undefined>()
  readonly #names = new Map<string, WordSearch>()
  readonly #words = new Map<string, WordSearch>()
  /** What is on its way, by a key of its own. */
  readonly #fetching = new Map<string, Promise<unknown>>()
  #nextSearch?: { names: Set<string>; done: Promise<void> }
  #awaited = new Set<Promise<unknown>>()
  #ignores?: ReturnType<typeof ignoreTest>
  #files?: string[]
  #byName?: Map<string, string[]>

  constructor(root: string, isPlan: (path: string) => boolean = () => false) {
    this.root = root
    this.#isPlan = isPlan
  }

  /**
   * Runs `work` until it has all that it asks for. What the works of one turn ask for is fetched together, so one
   * search serves many plans. Rejects with `Unavailable` if that fails.
   */
  async answer<Result>(work: () => Result): Promise<Result> {
    for (;;) {
      const awaited = (this.#awaited = new Set())
      try {
        return work()
      } catch (error) {
        if (error !== notReady) throw error
      }
      await Promise.all(awaited).catch((cause: unknown) => {
        throw new Unavailable(`The code could not be read: ${messageOf(cause)}`, { cause })
      })
    }
  }

  kindOf(path: string): PathKind {
    const place = this.#place(path)
    if (!place) return 'outside'
    return place.kind === 'missing' && this.isIgnored(path) ? 'ignored' : place.kind
  }

  isIgnored(path: string): boolean {
    const place = this.#place(path)
    // What is missing may be meant as a folder: `dist` is covered by the pattern `dist/`.
    return !!place && (this.#ignores ??= ignoreTest(this.root))(place.path, place.kind !== 'file')
  }

  read(path: string): SourceText {
    return remembered(this.#texts, path, () =>
      this.isIgnored(path) ? { why: 'ignored' } : textAt(this.root, this.#place(path)),
    )
  }

  files(): readonly string[] {
    if (this.#files) return this.#files
    this.#awaited.add(this.list())
    throw notReady
  }

  /** Starts the listing, which can run while the plan is read. */
  list(): Promise<unknown> {
    return this.#fetch('files', async () => (this.#files = await listFiles(this.root)))
  }

  endingIn(suffix: string): readonly string[] {
    if (!this.#byName) {
      const files = this.files()
      this.#byName = new Map()
      for (const path of files) addTo(this.#byName, baseName(path), path)
    }
    return (
      this.#byName.get(baseName(suffix))?.filter((path) => path === suffix || path.endsWith(`/${suffix}`)) ??
      []
    )
  }

  search(words: readonly string[]): ReadonlyMap<string, WordSearch> {
    const unknown = words.flatMap(namesIn).filter((name) => !this.#names.has(name))
    for (const name of unknown) this.#awaited.add(this.#fetch(`name ${name}`, () => this.#searchSoon(name)))
    if (unknown.length > 0) throw notReady
    return new Map(words.map((word) => [word, remembered(this.#words, word, () => this.#holding(word))]))
  }

  symbols(path: string) {
    return this.#outline(path)?.symbols
  }

  occurrences(path: string, word: string) {
    return occurrencesIn(this.read(path).text ?? '', word, () => this.#outline(path))
  }

  #place(path: string) {
    return remembered(this.#places, path, () => placeOf(this.root, path))
  }

  #fetch(key: string, start: () => Promise<unknown>) {
    return remembered(this.#fetching, key, () => {
      const fetched = start()
      // The failure is reported to those who wait for it, and there may be none.
      fetched.catch(() => {})
      return fetched
    })
  }

  #searchSoon(name: string) {
    const names = new Set<string>()
    this.#nextSearch ??= { names, done: nextTurn().then(() => this.#searchFor([...names])) }
    this.#nextSearch.names.add(name)
    return this.#nextSearch.done
  }

  async #searchFor(names: string[]) {
    this.#nextSearch = undefined
    const { files, complete } = await findNames(this.root, names)
    for (const [name, paths] of files)
      this.#names.set(name, { files: paths.filter((path) => !this.#isPlan(path)).sort(), complete })
  }

  #holding(word: string): WordSearch {
    const names = namesIn(word)
    const searches = names.flatMap((name) => this.#names.get(name) ?? [])
    const [rarest, ...others] = searches.toSorted((a, b) => a.files.length - b.files.length)
    if (!rarest) return { files: [], complete: false }
    if (names[0] === word) return rarest
    const sets = others.map(({ files }) => new Set(files))
    const candidates = rarest.files.filter((path) => sets.every((set) => set.has(path)))
    return {
      files: candidates
        .slice(0, mostCandidates)
        .filter((path) => !offsetsOf(this.read(path).text ?? '', word).next().done),
      complete: candidates.length <= mostCandidates && searches.every(({ complete }) => complete),
    }
  }

  #outline(path: string): Outline | undefined {
    const grammar = grammarFor(path)
    const { text } = this.read(path)
    if (!grammar || text === undefined) return undefined
    const parser = parserFor(grammar)
    if (parser) return remembered(this.#outlines, path, () => readOutline(parser, text))
    this.#awaited.add(this.#fetch(`grammar ${grammar}`, () => loadGrammar(grammar)))
    throw notReady
  }
}
