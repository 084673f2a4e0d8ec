import type { Tag } from '../plan/model'
import { planTags } from '../plan/tags/vocabulary'

/** How one of GSD's elements is drawn, in the window and in an export. */
export type TagRole =
  /** A heading over its content. */
  | 'section'
  | 'subsection'
  /** A box. */
  | 'task'
  | 'title'
  /** A label in the task's left column. */
  | 'field'
  /** A label in running text. */
  | 'part'
  /** Code, with no label. */
  | 'command'
  /** As it is written. */
  | 'unknown'

const known = new Set(planTags.map(({ name }) => name))

/** `around` is the role of the element that holds this one. */
export function roleOf({ name }: Tag, around?: TagRole): TagRole {
  if (!known.has(name)) return 'unknown'
  if (name === 'automated') return around === 'task' ? 'field' : 'command'
  if (around === 'task') return name === 'name' ? 'title' : 'field'
  if (name === 'task' || name === 'feature') return 'task'
  if (!around) return 'section'
  return around === 'section' ? 'subsection' : 'part'
}

/** `read_first` as "Read first". */
export const labelOf = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replace(/[_-]/g, ' ')

export const hasTitle = ({ children }: Tag) => children.some(({ name }) => name === 'name')

/** Whether an element holds a command or a list of `@` paths, where nothing is Markdown. */
export function isLiteral({ name, children }: Tag, content: () => string): boolean {
  if (children.length > 0) return false
  return name === 'verify'
    ? /^[a-z.][^`\n]*$/.test(content().trim())
    : name === 'automated' || name === 'execution_context'
}

export const listsPaths = ({ name }: Tag) => name === 'files' || name === 'read_first'

/** A path that opens a line or a list item, or follows a comma. */
export const listedPath = /(?<=^[ \t]{0,40}(?:[-*] )?|, ?)(?=[^\s,`]{0,200}[./][^\s,.])[^\s,`]+/gm

/** What is written between a tag's name and its `>`, piece by piece. `type` is the value of a tidy `type="…"`. */
export const attributesIn = (text: string) =>
  Array.from(
    text.matchAll(/type="([^"]+)"(?!\S)|(?:"[^"]*"|'[^']*'|\S)+/g),
    ({ 0: written, 1: type, index }) => ({
      index,
      written,
      type,
    }),
  )

/** The words for the start of a checkpoint's type. */
export const pauseOf = (type: string) =>
  type.startsWith('checkpoint:') ? { prefix: 'checkpoint:', words: 'Waits for a person' } : undefined

/** Inside a tag, agents write remarks as a shell does. Two `# ` lines in a row are such a remark, and not two headings. */
export const isRemark = (line: string, above = '', below = '') =>
  /^\s*# /.test(line) && [above, below].some((beside) => /^\s*#(?: |$)/.test(beside))
