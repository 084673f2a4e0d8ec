import type { Range } from '../plan/text'

/** What a plan means to do with a thing that it names. A `mention` claims nothing: the thing may exist or not. */
export type Intent = 'create' | 'modify' | 'delete' | 'move' | 'read' | 'mention'

/** Lines of a source file. They count from 1, and `last` is included. */
export interface Lines {
  first: number
  last: number
}

/** The lines that a plan cites: `:47`, `lines 13-58` or `around line 47`. */
export interface Citation extends Lines {
  /** The numbers in the plan. */
  range: Range
  /** The plan says "around" or "~". */
  approximate: boolean
}

interface Common {
  /** The path without its line suffix, the symbol without its arguments, the command, or the quoted code. */
  value: string
  /** Where the plan writes it, inside any backticks or fence. */
  range: Range
  /** The number of the top-level step that it stands in. */
  step?: number
  intent: Intent
}

/** A file, or a folder if the value ends in a slash. It may be shortened: `cart/store.ts`. */
export interface PathReference extends Common {
  kind: 'path'
  cited?: Citation
  /** The destination of a move, as written. It is also a reference of its own, with the intent `create`. */
  to?: string
  /** It stands in a list of the files that are written, which does not say whether they exist yet. */
  listed?: true
}

export interface SymbolReference extends Common {
  kind: 'symbol'
  /** The last part of the value: `total` for `Cart.total`. */
  name: string
  /** The file that the plan says it is in, or will be in. */
  file?: PathReference
  cited?: Citation
  /** The plan renames it, or changes how it is called, so its users must change too. */
  breaks?: 'name' | 'signature'
}

/** A line or block of shell. */
export interface CommandReference extends Common {
  kind: 'command'
  /** The plan offers it as the proof that a step or the whole plan worked. */
  verifies: boolean
}

/** A block of code. Its intent is `read` if the plan gives it as the present code, and otherwise `create`. */
export interface QuoteReference extends Common {
  kind: 'quote'
  file?: PathReference
  cited?: Citation
}

/** One thing that a plan says about the code. */
export type Reference = PathReference | SymbolReference | CommandReference | QuoteReference

/** A place in the project's code. */
export interface Target {
  /** From the project's root, with forward slashes. A folder's ends in a slash. */
  path: string
  lines?: Lines
}

/**
 * - `found`: the project has it.
 * - `new`: the plan, or one that runs before it, makes it.
 * - `wrong`: a finding says what is wrong with it.
 * - `unchecked`: the plan makes a claim that could not be tested.
 * - `mention`: the project lacks it, and the plan does not say that it should be there.
 */
export type Standing = 'found' | 'new' | 'wrong' | 'unchecked' | 'mention'

/** A reference with what the project has to say about it. */
export interface ResolvedReference extends Pick<Common, 'value' | 'range' | 'step' | 'intent'> {
  kind: Reference['kind']
  standing: Standing
  /** What to open. A wrong reference may have one too: the file whose line is stale, or the symbol's real place. */
  target?: Target
  /** A symbol's name, to look for its uses. */
  name?: string
  /** Why it is `unchecked`. */
  reason?: string
}

/** How many different things were checked. A thing that the plan names five times counts once, and mentions not at all. */
export type Tally = Record<Exclude<Standing, 'mention'>, number>

/** What was checked against the code. */
export interface CodeReport {
  /** In text order. */
  references: ResolvedReference[]
  tally: Tally
  /** The files that the plan creates, changes, moves or deletes, from the project's root, with the steps that do so. */
  files: { path: string; steps: number[] }[]
}
