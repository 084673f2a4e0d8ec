import type { Located, Range, TextChange } from './text'

/** Every scalar is a string, so `02` and `7.10` survive. An empty value is the empty string. */
export interface YamlScalar extends Located {
  kind: 'scalar'
  quoted: boolean
}

interface YamlList {
  kind: 'list'
  items: YamlNode[]
  range: Range
}

interface YamlMap {
  kind: 'map'
  entries: YamlEntry[]
  range: Range
}

export type YamlNode = YamlScalar | YamlList | YamlMap

export interface YamlEntry {
  key: Located
  value: YamlNode
}

export interface Frontmatter {
  /** From the opening `---` to the end of the closing one. */
  range: Range
  /** Top-level keys. Of two equal keys the last wins, as in GSD. */
  fields: ReadonlyMap<string, YamlEntry>
  /** Keys that are present, but whose YAML could not be read. */
  unreadable: ReadonlySet<string>
}

/** One of GSD's XML-like elements. Text that only looks like a tag is part of its parent's content. */
export interface Tag {
  name: string
  attributes: ReadonlyMap<string, Located>
  /** The whole element, with its opening and closing tags. */
  range: Range
  /** What lies between them. */
  content: Range
  closed: boolean
  children: Tag[]
}

/** A labelled value to show: a task's verification, or a plan's objective or risk. */
export interface Field extends Located {
  /** The tag or key that it comes from, such as `verify`, `option`, `objective` or `kill_condition`. */
  name: string
}

export interface Step {
  /** The step's place among its siblings, from 1, whatever number the text gives it. */
  number: number
  /** With no number, checkbox or "Task N:". */
  title: string
  titleRange: Range
  /** Whole lines, without the last line break. */
  range: Range
  /** The task type as written, such as `auto` or `checkpoint:decision`. */
  type?: string
  /** Execution stops here for a person. */
  pauses: boolean
  done: boolean
  /** The phase or category heading that it stands under. */
  group?: string
  files: Located[]
  fields: Field[]
  substeps: Step[]
  /** The number as the text writes it. */
  label?: Located
  /** The `<task>` or `<feature>` element, in a GSD plan. */
  tag?: Tag
}

export interface Heading {
  level: number
  title: string
  /** The heading's own line or lines. */
  range: Range
  /** Where its section ends: at the next heading of the same or a higher level. */
  end: number
}

/** Something that kept part of the text from being read as its writer meant it. */
export interface ReadProblem {
  kind:
    | 'limit'
    | 'yaml-syntax'
    | 'yaml-anchor'
    | 'yaml-duplicate-key'
    | 'yaml-ambiguous'
    | 'frontmatter-delimiter'
    | 'unclosed-tag'
    | 'stray-tag'
    | 'unclosed-fence'
  message: string
  range: Range
  fix?: Fix
}

export interface Fix {
  /** Short enough for a button: "Set to false". */
  title: string
  changes: TextChange[]
  /** It changes what the plan says to what it probably meant, so a person must see it first. */
  guess?: true
}

/** One fair answer to "what are this plan's steps?". */
export interface StepLevel {
  id: string
  label: string
  count: number
}

interface CommonPlan {
  text: string
  /** Empty when the plan names itself nowhere. */
  title: string
  /** The language of its headings, where the review protocol has words of its own for it. */
  language: 'en' | 'ru'
  frontmatter?: Frontmatter
  headings: Heading[]
  /** Code blocks, which hold no structure. */
  fences: Range[]
  steps: Step[]
  /** The fair step levels, the best first. Fewer than two when there is nothing to choose. */
  levels: StepLevel[]
  /** The id of the level that `steps` follows. */
  level?: string
  /** What stands above the steps: objective, wave, truths and set-up, or risk and kill condition. */
  overview: Field[]
  problems: ReadProblem[]
}

/** The review protocol's sections. Prose plans may have them too. */
export interface ProtocolSections {
  fileCount?: Located
  risk?: Located
  time?: Located
  killCondition?: Located
  boundaries: Located[]
  risks: Located[]
}

export interface GsdPlan extends CommonPlan {
  dialect: 'gsd'
  /** The body's top-level elements. */
  tags: Tag[]
}

export interface NumberedPlan extends CommonPlan, ProtocolSections {
  dialect: 'numbered'
}

export interface MarkdownPlan extends CommonPlan, ProtocolSections {
  dialect: 'markdown'
}

export type Plan = GsdPlan | NumberedPlan | MarkdownPlan
export type Dialect = Plan['dialect']

export interface ParseOptions {
  /** The dialect that the file's place implies: a plan under `.planning` is GSD's even with no tags. */
  dialect?: Dialect
  /** The id of one of the plan's `levels`. */
  level?: string
}

/** Step numbers mean the plan as it was before any edit of the batch. `after: 0` is the start. */
export type StepEdit =
  | { kind: 'delete'; step: number }
  | { kind: 'edit'; step: number; text: string }
  | { kind: 'add'; after: number; text: string }
  /**
   * After the last step of a section there are two places: there, and at the start of the next section. `intoNext`
   * chooses. Without it, a step of the next section stays in that section.
   */
  | { kind: 'move'; step: number; after: number; intoNext?: boolean }
  /** `text` is in the form that `formOf` gives. The field `name` is the title. */
  | { kind: 'field'; step: number; name: string; text: string }
  | { kind: 'kill'; text: string }
