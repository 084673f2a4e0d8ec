import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from '@codemirror/autocomplete'
import type { Definition } from '#shared/checks/model'
import { planTags, taskSkeleton, taskTypes } from '#shared/plan/tags/vocabulary'
import { outlineAt, outlineIn, parsed } from '../outline'
import { propsOf } from '../props'
import { pathPlace } from './path-place'
import { yamlPlace } from './yaml-place'

type Suggestions = CompletionResult | null

/** What is already typed in full is not offered, so that Enter after it starts a new line. */
function offer({ state, pos }: CompletionContext, from: number, options: Completion[]): Suggestions {
  const typed = state.sliceDoc(from, pos)
  return options.some(({ label, apply }) => label === typed && !apply) ? null : { from, options }
}

async function definitions({ state }: CompletionContext, wanted: (definition: Definition) => boolean) {
  const all = (await propsOf(state).project?.definitions()) ?? []
  return all.filter(wanted).map(({ id, text }) => ({ label: id, detail: text }))
}

const listedKinds = new Map<string | undefined, Definition['kind']>([
  ['depends_on', 'plan'],
  ['requirements', 'requirement'],
])

async function frontmatter(context: CompletionContext): Promise<Suggestions> {
  const { state, pos, explicit } = context
  const outline = outlineAt(state, pos)
  if (!outline.frontmatter || outline.dialect !== 'gsd') return null
  const { start, key, keys, parent, isItem } = yamlPlace(state.doc, state.doc.lineAt(pos))
  const from = context.matchBefore(/[\w.-]*/)?.from ?? pos
  const inValue = key ? from > start + key.length : isItem
  const kind = inValue ? listedKinds.get(key ?? parent) : undefined
  if (from === pos && !explicit && !(key && /[ ["]/.test(state.sliceDoc(pos - 1, pos)))) return null
  if (kind) return offer(context, from, await definitions(context, (definition) => definition.kind === kind))
  if (key) {
    const values = (inValue && keys.find(({ name }) => name === key)?.values) || []
    return offer(
      context,
      from,
      values.map((label) => ({ label })),
    )
  }
  const present = parent ? undefined : state.field(parsed)?.plan.frontmatter
  const options = keys
    .filter(({ name }) => !present?.fields.has(name) && !present?.unreadable.has(name))
    .map(({ name, help }) => ({ label: name, detail: help, apply: `${name}: ` }))
  return from === start ? offer(context, from, options) : null
}

function taskType(context: CompletionContext): Suggestions {
  const typed = context.matchBefore(/<task\s[^<>]*type=["'][\w:-]*/)
  const options = taskTypes.map(({ name, help }) => ({ label: name, detail: help }))
  return typed && offer(context, context.matchBefore(/[\w:-]*/)?.from ?? context.pos, options)
}

/** Each empty element of a skeleton becomes a stop for Tab. */
function taskSnippets({ state, pos }: CompletionContext) {
  const before = outlineIn(state, { from: 0, to: pos }).steps.length
  return taskTypes.map(({ name, help }, index) =>
    snippetCompletion(
      taskSkeleton(name, before + 1, '').replaceAll('</', (closer, at: number, text: string) =>
        text[at - 1] === '\n' ? closer : '${}</',
      ),
      {
        label: `<task ${name}`,
        displayLabel: `task: ${name}`,
        detail: help,
        boost: -index,
      },
    ),
  )
}

function tag(context: CompletionContext): Suggestions {
  const { state, pos } = context
  const typed = context.matchBefore(/<\/?[\w-]*/)
  const { dialect, frontmatter, fences, tags } = outlineAt(state, pos)
  if (!typed || dialect !== 'gsd' || frontmatter || fences.length > 0) return null
  const around = tags.filter(({ content }) => content.from <= typed.from)
  if (typed.text.startsWith('</')) {
    const open = around.findLast(({ tag }) => !tag.closed)
    return open ? offer(context, typed.from, [{ label: `</${open.tag.name}>` }]) : null
  }
  // In running text, `<` is a comparison or a generic.
  if (!/(^|>)\s*$/.test(state.sliceDoc(state.doc.lineAt(pos).from, typed.from))) return null
  const parent = around.findLast(({ content }) => pos <= content.to)?.tag
  const options = planTags
    .filter(({ parents }) => parents.includes(parent?.name ?? ''))
    .flatMap(({ name, help }) => {
      if (name === 'task') return taskSnippets(context)
      const inside = parent ? '${}' : '\n${}\n'
      const boost = parent?.children.some((child) => child.name === name) ? -20 : 0
      return snippetCompletion(`<${name}>${inside}</${name}>`, {
        label: `<${name}`,
        displayLabel: name,
        detail: help,
        boost,
      })
    })
  return offer(context, typed.from, options)
}

async function id(context: CompletionContext): Promise<Suggestions> {
  const typed = context.matchBefore(context.explicit ? /[\w.-]*/ : /\b(?:[A-Z][A-Z\d]*|\d[\d.]*)-[\w-]*/)
  if (!typed || outlineAt(context.state, context.pos).frontmatter || pathPlace(context.state, context.pos))
    return null
  return offer(
    context,
    typed.from,
    await definitions(context, (definition) => definition.id.startsWith(typed.text)),
  )
}

async function path(context: CompletionContext): Promise<Suggestions> {
  const { state, pos, explicit } = context
  const { project } = propsOf(state)
  const typed = context.matchBefore(/[\p{L}\p{N}_./-]*/u)
  if (!project || !typed) return null
  const expected =
    pathPlace(state, pos) && (explicit || typed.text !== '' || state.sliceDoc(pos - 1, pos) === '@')
  if (!expected && !typed.text.includes('/')) return null
  const options = (await project.paths(typed.text)).map((label) => ({ label }))
  return offer(context, typed.from, options)
}

export const suggestions = [frontmatter, taskType, tag, id, path]
