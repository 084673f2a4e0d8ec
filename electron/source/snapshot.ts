import { setImmediate as nextTurn } from 'node:timers/promises'
import { addTo } from '#shared/checks/cache'
import { baseName } from '#shared/checks/paths'
import { NotReady, type PathKind, type Source, type SourceText, type WordSearch } from '#shared/checks/source'
import { messageOf } from '#shared/protocol/refusal'
import { remembered } from '../project/files/remembered'
import { ignoreTest } from './ignoring'
import { placeOf, textAt, type Place } from './read'
import { findNames, listFiles } from './ripgrep'
import type { Stamps } from './stamps'
import { grammarFor, loadGrammar, parserFor } from './syntax/grammars'
import { occurrencesIn, readOutline, type Outline } from './syntax/outline'
import { namesIn, offsetsOf } from './words'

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
  readonly #stamps?: Stamps
  /** By name, the search that covers it. */
  readonly #searches = new Map<string, Promise<void>>()
  /** The names for the next search. */
  readonly #wanted = new Set<string>()
  /** What the work that is running has asked for and not got. */
  #needs: (() => Promise<unknown>)[] = []
  /** Resolves when the last of the background works has had its turn. */
  #line: Promise<unknown> = Promise.resolve()
  #ignores?: ReturnType<typeof ignoreTest>
  #listing?: Promise<unknown>
  #files?: string[]
  #byName?: Map<string, string[]>

  constructor(root: string, isPlan: (path: string) => boolean = () => false, stamps?: Stamps) {
    this.root = root
    this.#isPlan = isPlan
    this.#stamps = stamps
  }

  /**
   * Runs `work` until it has all that it asks for. What the works of one turn ask for is fetched together, so one
   * search serves many plans. Background works take a turn each, which lets others pass, and still share one search.
   * Rejects with `Unavailable` if the fetching fails.
   */
  async answer<Result>(work: () => Result, background?: 'background'): Promise<Result> {
    for (;;) {
      if (background) await (this.#line = this.#line.then(() => nextTurn()))
      const needs = (this.#needs = [] as (() => Promise<unknown>)[])
      try {
        return work()
      } catch (error) {
        if (error !== notReady) throw error
      }
      if (background) await this.#line
      await nextTurn()
      await Promise.all(needs.map((fetch) => fetch())).catch((cause: unknown) => {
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
    return remembered(this.#texts, path, () => {
      if (this.isIgnored(path)) return { why: 'ignored' }
      const place = this.#place(path)
      if (place?.kind === 'file') this.#stamps?.noteFile(place.path)
      return textAt(this.root, place)
    })
  }

  files(): readonly string[] {
    if (this.#files) return this.#files
    this.#needs.push(() => this.#list())
    throw notReady
  }

  endingIn(suffix: string): readonly string[] {
    if (!this.#byName) {
      const files = this.files()
      this.#byName = new Map()
      for (const path of files) addTo(this.#byName, baseName(path), path)
    }
    const found =
      this.#byName.get(baseName(suffix))?.filter((path) => `/${path}`.endsWith(`/${suffix}`)) ?? []
    if (this.#stamps && found.length === 0 && suffix.includes('/')) {
      // `cart/tax.ts` would appear in a folder such as `src/cart/`.
      const folder = `/${suffix.slice(0, suffix.lastIndexOf('/') + 1)}`
      const beside = this.files().find((path) => path.includes(folder))
      if (beside) this.#place(beside)
    }
    return found
  }

  search(words: readonly string[]): ReadonlyMap<string, WordSearch> {
    const unknown = words.flatMap(namesIn).filter((name) => !this.#names.has(name))
    for (const name of unknown) {
      if (!this.#searches.has(name)) this.#wanted.add(name)
      this.#needs.push(() => this.#searches.get(name) ?? this.#searchWanted())
    }
    if (unknown.length > 0) {
      // Rules that search go on to ask for the list, and the two can run side by side.
      this.#needs.push(() => this.#list())
      throw notReady
    }
    return new Map(words.map((word) => [word, remembered(this.#words, word, () => this.#holding(word))]))
  }

  symbols(path: string) {
    return this.#outline(path)?.symbols
  }

  occurrences(path: string, word: string) {
    return occurrencesIn(this.read(path).text ?? '', word, () => this.#outline(path))
  }

  #place(path: string) {
    return remembered(this.#places, path, () => {
      const place = placeOf(this.root, path)
      if (place) this.#stamps?.notePlace(place)
      return place
    })
  }

  #list() {
    return (this.#listing ??= listFiles(this.root).then((files) => (this.#files = files)))
  }

  #searchWanted() {
    const names = [...this.#wanted]
    this.#wanted.clear()
    const search = findNames(this.root, names, this.#isPlan).then((found) => {
      for (const [name, result] of found) {
        // A name is gone only once it has left each of its files, so the first few are enough to notice that.
        for (const path of result.files.slice(0, 3)) this.#stamps?.noteFile(path)
        this.#names.set(name, result)
      }
    })
    for (const name of names) this.#searches.set(name, search)
    return search
  }

  #holding(word: string): WordSearch {
    const names = namesIn(word)
    const searches = names.flatMap((name) => this.#names.get(name) ?? [])
    const [rarest, ...others] = searches.toSorted((a, b) => a.files.length - b.files.length)
    if (!rarest) return { files: [], complete: false }
    if (names[0] === word) return rarest
    const sets = others.filter(({ complete }) => complete).map(({ files }) => new Set(files))
    const candidates = rarest.files.filter((path) => sets.every((set) => set.has(path)))
    return {
      files: candidates.filter((path) => !offsetsOf(this.read(path).text ?? '', word).next().done),
      complete: rarest.complete,
    }
  }

  #outline(path: string): Outline | undefined {
    const grammar = grammarFor(path)
    const { text } = this.read(path)
    if (!grammar || text === undefined) return undefined
    const parser = parserFor(grammar)
    if (parser) return remembered(this.#outlines, path, () => readOutline(parser, text))
    this.#needs.push(() => loadGrammar(grammar))
    throw notReady
  }
}
