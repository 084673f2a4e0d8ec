import { readFrontmatter, type FrontmatterReading } from './frontmatter'
import { gsdOverview, tagSteps } from './gsd-steps'
import { exceeds, limits } from './limits'
import { oneLine } from './lines'
import { headingsOf, isClosedFence, readBlocks, readBlocksAround, type Block } from './markdown-blocks'
import { buildSteps, todoSteps } from './markdown-steps'
import type { Field, Frontmatter, Heading, ParseOptions, Plan, Step, StepLevel } from './model'
import { killCondition, protocolOverview, readProtocolSections } from './protocol-sections'
import { headReaders, stepFamilies, type HeadReaders } from './step-families'
import { scanTags, unclosedFence } from './tags'
import { scalarsOf } from './yaml-nodes'

/** The costly parts of reading, which a parser for typing replaces with ones that remember. */
interface Readers extends HeadReaders {
  frontmatter: typeof readFrontmatter
  blocks(text: string, from: number): Block[]
}

const fresh: Readers = { ...headReaders, frontmatter: readFrontmatter, blocks: readBlocks }

/** Reads normalised text. It never throws: what cannot be read is in `problems`. */
export const parsePlan = (text: string, options?: ParseOptions): Plan => read(text, options ?? {}, fresh)

/** The same as `parsePlan`, but it reuses its last work, for typing. */
export function createPlanParser(): (text: string, options?: ParseOptions) => Plan {
  return (text, options) => read(text, options ?? {}, fresh)
}

function read(text: string, options: ParseOptions, readers: Readers): Plan {
  if (exceeds(text, limits.planBytes)) return refusal(text, options)
  const head = readers.frontmatter(text)
  const { frontmatter, body } = head
  const declared = options.dialect === 'gsd' || hasGsdFields(frontmatter)
  const scan = declared || /<(?:task|objective)[\s>]/.test(text) ? scanTags(text, body) : undefined
  const tasks = scan ? tagSteps(text, scan.tags) : []
  if (
    !scan ||
    !(
      declared ||
      tasks.some(({ tag }) => tag?.children.length) ||
      scan.tags.some(({ name }) => name === 'execution_context' || name === 'tasks')
    )
  )
    return prosePlan(text, head, options, readers)

  const blocks = tasks.length > 0 ? readBlocksAround(text, body, scan.tags) : readers.blocks(text, body)
  const overview = [
    ...gsdOverview(text, scan.tags, frontmatter),
    ...protocolOverview({ killCondition: killCondition(text, blocks) }),
  ]
  const { steps, levels } =
    tasks.length > 0 ? { steps: tasks, levels: [] } : markdownSteps(text, blocks, [], options, readers)
  return {
    dialect: 'gsd',
    ...outline(text, blocks, frontmatter, steps, overview),
    levels,
    tags: scan.tags,
    fences: scan.fences,
    problems: [...head.problems, ...scan.problems],
  }
}

function prosePlan(text: string, head: FrontmatterReading, options: ParseOptions, readers: Readers): Plan {
  const { frontmatter } = head
  const blocks = readers.blocks(text, head.body)
  const sections = readProtocolSections(text, blocks)
  const { steps, levels } = markdownSteps(text, blocks, todoSteps(text, frontmatter), options, readers)
  const fences = blocks.filter(({ kind }) => kind === 'fence').map(({ from, to }) => ({ from, to }))
  const last = fences.at(-1)
  const numbered =
    options.dialect === 'numbered' || levels[0]?.id === 'bracket' || (sections.fileCount && sections.risk)
  // Only GSD minds where the frontmatter starts.
  const problems = head.problems.filter(({ kind }) => kind !== 'frontmatter-delimiter' || !frontmatter)
  return {
    dialect: numbered ? 'numbered' : 'markdown',
    ...outline(text, blocks, frontmatter, steps, protocolOverview(sections)),
    ...sections,
    levels,
    fences,
    problems: last && !isClosedFence(text, last) ? [...problems, unclosedFence(text, last)] : problems,
  }
}

function refusal(text: string, { dialect = 'markdown' }: ParseOptions): Plan {
  const message = `The plan is larger than ${limits.planBytes / 1024 / 1024} MB. Split it into several plans.`
  const empty = { ...outline(text, [], undefined, [], []), levels: [], fences: [] }
  const problems = [{ kind: 'limit' as const, message, range: { from: 0, to: 0 } }]
  return dialect === 'gsd'
    ? { dialect, ...empty, problems, tags: [] }
    : { dialect, ...empty, problems, boundaries: [], risks: [] }
}

function hasGsdFields(frontmatter?: Frontmatter): boolean {
  const has = (key: string) => frontmatter?.fields.has(key) || frontmatter?.unreadable.has(key)
  return ['phase', 'plan', 'wave', 'files_modified', 'autonomous', 'must_haves'].filter(has).length >= 3
}

const mostLevels = 4

function markdownSteps(
  text: string,
  blocks: Block[],
  todos: Step[],
  { level }: ParseOptions,
  readers: Readers,
) {
  const families = stepFamilies(blocks, readers)
  const levels: StepLevel[] = todos.length > 0 ? [{ id: 'todos', label: 'To-dos', count: todos.length }] : []
  for (const { id, label, members } of families) {
    const fair = levels.length === 0 || (members.length > 1 && !levels.some((other) => other.label === label))
    if (fair && levels.length < mostLevels) levels.push({ id, label, count: members.length })
  }
  const chosen = families.find(({ id }) => id === level) ?? (todos.length > 0 ? undefined : families[0])
  return { levels, steps: chosen ? buildSteps({ text, blocks, readers }, chosen.members) : todos }
}

function outline(
  text: string,
  blocks: Block[],
  frontmatter: Frontmatter | undefined,
  steps: Step[],
  overview: Field[],
) {
  const headings = headingsOf(blocks, text.length)
  const title = titleOf(frontmatter, headings, overview)
  const sample = [title, ...[...headings.slice(0, 20), ...steps.slice(0, 20)].map((part) => part.title)]
  const language: Plan['language'] =
    sample.filter((words) => /[а-яё]{2}/i.test(words)).length * 2 >= sample.length ? 'ru' : 'en'
  return { text, title, language, frontmatter, headings, steps, overview }
}

const longestTitle = 90

function titleOf(frontmatter: Frontmatter | undefined, headings: Heading[], overview: Field[]): string {
  const [stated] = ['title', 'name'].flatMap((key) => scalarsOf(frontmatter?.fields.get(key)?.value))
  const written = stated?.value ?? headings.find(({ level }) => level === 1)?.title
  if (written) return oneLine(written)
  const objective = overview.find(({ name }) => name === 'objective')?.value.slice(0, 400) ?? ''
  const [sentence = ''] = objective
    .replace(/^#.*\n+|\*\*/g, '')
    .split(/[.!?:](?:\s|$)|[。！？]|\n\s*\n|\s[—–]\s/, 1)
  const title = oneLine(sentence)
  if (title.length <= longestTitle) return title
  const space = title.lastIndexOf(' ', longestTitle)
  return `${space > 0 ? title.slice(0, space) : title.slice(0, longestTitle).replace(/[\ud800-\udbff]$/, '')}…`
}
