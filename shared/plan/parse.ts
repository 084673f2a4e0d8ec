import { gsdOverview, tagSteps } from './read/gsd-steps'
import { exceeds, limits } from './limits'
import { oneLine, opensLine } from './lines'
import { headingsOf, isClosedFence, readBlocksAround, type Block } from './markdown/markdown-blocks'
import { buildSteps, todoSteps } from './read/markdown-steps'
import type { Field, Frontmatter, Heading, ParseOptions, Plan, Step } from './model'
import { killCondition, protocolOverview, readProtocolSections } from './markdown/protocol-sections'
import { ParseState } from './read/parse-state'
import { levelsOf } from './read/step-levels'
import { findTags, unclosedFence } from './tags/tags'
import { scalarsOf } from './frontmatter/yaml-nodes'

/** Reads normalised text. It never throws: what cannot be read is in `problems`. */
export const parsePlan = (text: string, options?: ParseOptions): Plan => createPlanParser()(text, options)

/** How a listed plan is read. The host, the window and the CLI must agree, or their step numbers would differ. */
export const parseOptions = ({ phase }: { phase?: string }, level?: string): ParseOptions => ({
  dialect: phase ? 'gsd' : undefined,
  level,
})

/** The same as `parsePlan`, but it reuses its last work, for typing. */
export function createPlanParser(): (text: string, options?: ParseOptions) => Plan {
  let last: ParseState | undefined
  return (text, options = {}) => {
    if (exceeds(text, limits.planBytes)) return refusal(text, options)
    last = new ParseState(text, last)
    const plan = isGsd(last, options) ? gsdPlan(last, options) : prosePlan(last, options)
    last.steps = plan.steps
    return plan
  }
}

function isGsd(state: ParseState, { dialect }: ParseOptions): boolean {
  if (dialect === 'gsd' || hasGsdFields(state.head.frontmatter)) return true
  if (!/<(?:tasks?|execution_context)[\s>]/.test(state.text)) return false
  const { tags } = state.scan()
  return (
    tags.some(
      ({ name, range }) =>
        (name === 'tasks' || name === 'execution_context') && opensLine(state.text, range.from),
    ) || findTags(tags, 'task').some(({ children }) => children.length > 0)
  )
}

function gsdPlan(state: ParseState, options: ParseOptions): Plan {
  const { text, head } = state
  const { frontmatter } = head
  const scan = state.scan()
  const tasks = tagSteps(state)
  const blocks = tasks.length > 0 ? readBlocksAround(text, head.body, scan.tags) : state.blocks()
  const overview = [
    ...gsdOverview(text, scan.tags, frontmatter),
    ...protocolOverview({ killCondition: killCondition(text, blocks) }),
  ]
  const { steps, ...choice } =
    tasks.length > 0 ? { steps: tasks, levels: [] } : markdownSteps(state, [], options)
  return {
    dialect: 'gsd',
    ...outline(text, blocks, frontmatter, steps, overview),
    ...choice,
    tags: scan.tags,
    fences: scan.fences,
    problems: [...head.problems, ...scan.problems],
  }
}

function prosePlan(state: ParseState, options: ParseOptions): Plan {
  const { text, head } = state
  const { frontmatter } = head
  const { steps, ...choice } = markdownSteps(state, todoSteps(text, frontmatter), options)
  const blocks = state.blocks()
  const sections = readProtocolSections(text, blocks)
  const fences = blocks.filter(({ kind }) => kind === 'fence').map(({ from, to }) => ({ from, to }))
  const last = fences.at(-1)
  const numbered =
    options.dialect === 'numbered' ||
    choice.levels[0]?.id === 'bracket' ||
    (sections.fileCount && sections.risk)
  // Only GSD minds where the frontmatter starts.
  const problems = head.problems.filter(({ kind }) => kind !== 'frontmatter-delimiter' || !frontmatter)
  return {
    dialect: numbered ? 'numbered' : 'markdown',
    ...outline(text, blocks, frontmatter, steps, protocolOverview(sections)),
    ...sections,
    ...choice,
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

function markdownSteps(state: ParseState, todos: Step[], { level }: ParseOptions) {
  const families = state.families()
  const levels = levelsOf(families, todos)
  const chosen = families.find(({ id }) => id === level) ?? (todos.length > 0 ? undefined : families[0])
  return {
    levels,
    level: chosen?.id ?? levels[0]?.id,
    steps: chosen ? buildSteps(state, chosen.members) : todos,
  }
}

function outline(
  text: string,
  blocks: Block[],
  frontmatter: Frontmatter | undefined,
  steps: Step[],
  overview: Field[],
) {
  const headings = headingsOf(blocks, text.length)
  const title = titleOf(frontmatter, headings, overview) || namedTitle(blocks)
  const sample = [title, ...[...headings.slice(0, 20), ...steps.slice(0, 20)].map((part) => part.title)]
  const language: Plan['language'] =
    sample.filter((words) => /[а-яё]{2}/i.test(words)).length * 2 >= sample.length ? 'ru' : 'en'
  return { text, title, language, frontmatter, headings, steps, overview }
}

/** In a chat, a plan is often named by a lesser heading or by a plain line. */
const namedTitle = (blocks: Block[]) =>
  blocks
    .slice(0, 4)
    .map(({ head }) => /^\**((?:plan|план) ?[:：][^\n*]{0,200})/i.exec(head)?.[1]?.trim())
    .find(Boolean) ?? ''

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
