/**
 * What is at a path. `ignored`: nothing is there, but git would ignore it, so it may be built or kept by hand.
 * `outside`: it leaves the project, by `..`, `~`, an absolute path or a link, or it is in `.git`.
 */
export type PathKind = 'file' | 'folder' | 'ignored' | 'missing' | 'outside'

/** Why a path has no text. `ignored` files hold secrets and build output, so rules do not read them. */
export type NoText = 'missing' | 'outside' | 'folder' | 'ignored' | 'huge' | 'binary' | 'unreadable'

/** A file's text, with LF line ends and no byte order mark, or the reason that there is none. */
export type SourceText = { text: string; why?: undefined } | { text?: undefined; why: NoText }

export type SymbolKind = 'function' | 'method' | 'class' | 'type' | 'module' | 'variable' | 'field'

/** Something that a file defines. Lines count from 1, and columns from 0. */
export interface SourceSymbol {
  name: string
  kind: SymbolKind
  /** Where its name is. */
  line: number
  column: number
  /** The whole definition, with its body. */
  fromLine: number
  toLine: number
  /** The name of the class, type, module or function that holds it. */
  parent?: string
  /** It is defined inside a function, so no other file can use it. */
  local: boolean
}

/** One place where a whole word stands. */
export interface Occurrence {
  line: number
  column: number
  /** `unknown` in a language that has no grammar. */
  role: 'definition' | 'import' | 'use' | 'comment' | 'string' | 'unknown'
}

export interface WordSearch {
  /** The files that hold the word, sorted. */
  files: readonly string[]
  /** False if the search was cut short or could not run. Then `files` proves no absence. */
  complete: boolean
}

/**
 * A project's code, as rules see it. Paths are from the project's root, with `/`. It is a new object whenever the code
 * may have changed, so rules can cache by its identity.
 *
 * The methods marked "Slow" throw `NotReady` when their answer has yet to be fetched. The caller of the rules then
 * fetches all that was asked for at once, and runs them again. So a rule must not catch errors from these, or cache
 * an unfinished result. It should ask for all its words in one call, and before its first use of a grammar.
 */
export interface Source {
  /** The project's folder, to recognise absolute paths. It must not appear in a finding. */
  root: string
  kindOf(path: string): PathKind
  /** Whether git ignores the path, be it there or not. */
  isIgnored(path: string): boolean
  read(path: string): SourceText
  /** Slow. Every file that git does not ignore, sorted. */
  files(): readonly string[]
  /** Slow. Those of `files` that end in these whole names: `agent/loop.ts` finds `core/src/agent/loop.ts`. */
  endingIn(suffix: string): readonly string[]
  /** Slow. Where each stands as a whole word, in this case of letters. A word is any text of one line. Plans are left out. */
  search(words: readonly string[]): ReadonlyMap<string, WordSearch>
  /** Slow. What a file defines, in text order. `undefined` means not known: there is no grammar, or no text. */
  symbols(path: string): readonly SourceSymbol[] | undefined
  /** Slow. Where a whole word stands in a file, in text order. */
  occurrences(path: string, word: string): readonly Occurrence[]
}

/** Thrown by a slow method of `Source`, until what it was asked for has been fetched. */
export class NotReady extends Error {}
