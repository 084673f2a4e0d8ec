import { lineEnd, located, oneLine, trimmed, wholeLines } from '../lines'
import type { Field, Frontmatter, Step, Tag, YamlNode } from '../model'
import type { ParseState } from './parse-state'
import { distinct, listedPaths } from '../markdown/step-files'
import { leadOf } from '../markdown/step-lead'
import { decodeEntities, findTags } from '../tags/tags'
import type { Range } from '../text'
import { entryOf, scalarsOf } from '../frontmatter/yaml-nodes'

export const childOf = (tag: Tag, name: string) => tag.children.find((child) => child.name === name)

/** An element's text as a person would read it: entities decoded, and the indentation of the markup gone. */
function prose(text: string, range: Range): string {
  const value = text.slice(range.from, range.to)
  if (!value.includes('\n')) return decodeEntities(value)
  let indent = Infinity
  for (const [spaces] of value.matchAll(/\n[ \t]*(?=\S)/g)) indent = Math.min(indent, spaces.length - 1)
  return decodeEntities(
    indent > 0 && indent < 100 ? value.replace(new RegExp(`\\n[ \\t]{${indent}}`, 'g'), '\n') : value,
  )
}

/** The text around and inside an element's children, without their tags. */
function flattened(text: string, tag: Tag, labelled: boolean): string {
  const parts: string[] = []
  let from = tag.content.from
  for (const child of tag.children) {
    parts.push(prose(text, trimmed(text, { from, to: child.range.from })))
    const value = flattened(text, child, labelled)
    const bare = child.name === 'name' || child.name === 'automated'
    parts.push(value && labelled && !bare ? `${child.name.replace(/[_-]/g, ' ')}: ${value}` : value)
    from = child.range.to
  }
  parts.push(prose(text, trimmed(text, { from, to: tag.content.to })))
  return parts.filter(Boolean).join('\n')
}

const fieldOf = (text: string, tag: Tag): Field => ({
  name: tag.name,
  value: flattened(text, tag, true),
  range: trimmed(text, tag.content),
})

/** A task's title is its name; a checkpoint often has none, and is known by what it asks. */
export function titleSource(text: string, tag: Tag): { range: Range; named: boolean } {
  const name = childOf(tag, 'name')
  const attribute = tag.attributes.get('name') ?? tag.attributes.get('title')
  if (name) return { range: trimmed(text, name.content), named: true }
  if (attribute) return { range: attribute.range, named: true }
  const child = ['title', 'decision', 'what-built', 'description', 'action']
    .map((key) => childOf(tag, key))
    .find(Boolean)
  const { from, to } = trimmed(
    text,
    child?.content ??
      tag.attributes.get('description')?.range ?? { from: tag.content.from, to: tag.content.from },
  )
  return { range: trimmed(text, { from, to: Math.min(to, lineEnd(text, from)) }), named: false }
}

function taskStep(text: string, tag: Tag, number: number): Step {
  const source = titleSource(text, tag)
  const { from, to } = source.range
  const lead = source.named ? leadOf(text.slice(from, to).replaceAll('*', '?')) : undefined
  const numbered = lead && lead.form !== 'plain' && lead.form !== 'phase'
  const titleRange = { from: numbered ? from + lead.title.from : from, to }
  const type = tag.attributes.get('type')?.value
  const files = childOf(tag, 'files')
  return {
    number,
    title: oneLine(decodeEntities(text.slice(titleRange.from, titleRange.to))),
    titleRange,
    range: wholeLines(text, tag.range),
    type,
    pauses: type?.startsWith('checkpoint') ?? false,
    done: false,
    group: undefined,
    files: files ? distinct(listedPaths(text, files.content)) : [],
    fields: tag.children
      .filter(({ name }) => name !== 'name' && name !== 'files')
      .flatMap((child) => (child.name === 'options' && child.children.length > 0 ? child.children : child))
      .map((child) => fieldOf(text, child))
      .filter(({ value }) => value !== ''),
    substeps: [],
    label:
      numbered && lead.label
        ? located(text, { from: from + lead.labelFrom, to: from + lead.labelFrom + lead.label.length })
        : undefined,
    tag,
  }
}

/** A test-first plan may hold a feature in place of tasks. */
export function tagSteps(state: ParseState): Step[] {
  const { text } = state
  const { tags } = state.scan()
  const tasks = findTags(tags, 'task')
  const elements = tasks.length > 0 ? tasks : findTags(tags, 'feature')
  return elements.map((tag, index) => {
    const number = index + 1
    return (
      state.earlierStep(wholeLines(text, tag.range), number, undefined, tag) ?? taskStep(text, tag, number)
    )
  })
}

const textOf = (node: YamlNode | undefined) =>
  scalarsOf(node)
    .map(({ value }) => value)
    .join(', ')
const joined = (separator: string, ...parts: string[]) => parts.filter(Boolean).join(separator)

/** One field for each item of a list, which may be plain text or a map. */
function itemFields(
  name: string,
  node: YamlNode | undefined,
  describe: (get: (key: string) => string) => string,
): Field[] {
  const items = node?.kind === 'list' ? node.items : node ? [node] : []
  return items.map((item) => ({
    name,
    value: item.kind === 'map' ? describe((key) => textOf(entryOf(item, key))) : textOf(item),
    range: item.range,
  }))
}

export function gsdOverview(text: string, tags: readonly Tag[], frontmatter?: Frontmatter): Field[] {
  const node = (key: string) => frontmatter?.fields.get(key)?.value
  const mustHaves = node('must_haves')
  return [
    ...tags.filter(({ name }) => name === 'objective').map((tag) => fieldOf(text, tag)),
    ...['wave', 'depends_on', 'requirements'].flatMap((name) => {
      const value = node(name)
      return value ? [{ name, value: textOf(value), range: value.range }] : []
    }),
    ...itemFields('truths', mustHaves?.kind === 'list' ? mustHaves : entryOf(mustHaves, 'truths'), (get) =>
      get('statement'),
    ),
    ...itemFields('artifacts', entryOf(mustHaves, 'artifacts'), (get) =>
      joined(': ', get('path'), get('provides')),
    ),
    ...itemFields('key_links', entryOf(mustHaves, 'key_links'), (get) =>
      joined(': ', joined(' → ', get('from'), get('to')), get('via')),
    ),
    ...itemFields('user_setup', node('user_setup'), (get) => joined(': ', get('service'), get('why'))),
  ].filter(({ value }) => value !== '')
}
