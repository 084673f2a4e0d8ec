import type { Plan } from '../../plan/model'
import { insertAt, replace, type TextChange } from '../../plan/text'

const lineStart = (text: string, offset: number) => text.lastIndexOf('\n', offset - 1) + 1

/** JSON's strings are also YAML's. */
export const flowList = (values: readonly string[]) =>
  `[${values.map((value) => JSON.stringify(value)).join(', ')}]`

export function addKey({ text, frontmatter }: Plan, key: string, value: string): TextChange | undefined {
  return frontmatter && insertAt(lineStart(text, frontmatter.range.to - 1), `${key}: ${value}\n`)
}

/** Sets a key whose value is a scalar or empty, or adds it. */
export function setKey(plan: Plan, key: string, value: string): TextChange | undefined {
  const entry = plan.frontmatter?.fields.get(key)
  if (!entry) return plan.frontmatter?.unreadable.has(key) ? undefined : addKey(plan, key, value)
  if (entry.value.kind !== 'scalar') return undefined
  const { range } = entry.value
  if (range.to > range.from) return replace(range, value)
  const colon = plan.text.indexOf(':', entry.key.range.to)
  return replace({ from: colon, to: colon + 1 }, `: ${value}`)
}

/** Adds to a list in the style that it is written in. */
export function appendTo(plan: Plan, key: string, values: readonly string[]): TextChange | undefined {
  const node = plan.frontmatter?.fields.get(key)?.value
  if (!node || node.kind === 'map') return undefined
  if (node.kind === 'scalar') return setKey(plan, key, flowList([node.value, ...values].filter(Boolean)))
  const last = node.items.at(-1)
  if (!last) return replace(node.range, flowList(values))
  const { text } = plan
  if (text[node.range.from] === '[') return insertAt(last.range.to, `, ${flowList(values).slice(1, -1)}`)
  const bullet = /^ *- +/.exec(text.slice(lineStart(text, last.range.from), last.range.from))?.[0]
  const items = values.map((value) => `\n${bullet}${JSON.stringify(value)}`)
  return bullet ? insertAt(text.indexOf('\n', last.range.to), items.join('')) : undefined
}
