import { limits } from '../limits'
import { lineEnd, lineStart, opensLine, trimmed, wholeLines } from '../lines'
import type { ReadProblem, Tag } from '../model'
import { tagTokens, type Fence, type TagToken } from './tag-tokens'
import { insertAt, replace, type Located, type Range } from '../text'
import { planTags } from './vocabulary'

const parentsOf = new Map(planTags.map(({ name, parents }) => [name, parents]))
const belongsIn = (name: string, parent: string) => parentsOf.get(name)?.includes(parent) ?? false
/** Inside a task, any other element holds only text, however much of it looks like tags. */
const containers = new Set(['task', 'feature', 'verify', 'options', 'option', 'human-check'])

/** Pairs closing tags with opening ones. No pair reaches into or out of a task, and tasks do not nest. */
function pair(tokens: TagToken[]): void {
  const outside = new Map<string, number[]>()
  let waiting = outside
  let task = -1
  for (const [index, token] of tokens.entries()) {
    const join = (opener: number) => {
      const other = tokens[opener]
      if (!other) return
      other.partner = index
      token.partner = opener
    }
    const atEdge = token.leading || token.trailing
    if (token.empty) token.partner = index
    else if (token.name === 'task') {
      if (token.closing ? !atEdge : !token.leading || (task !== -1 && !token.trailing)) continue
      if (token.closing) join(task)
      task = token.closing ? -1 : index
      waiting = token.closing ? outside : new Map<string, number[]>()
    } else {
      if (token.name === 'tasks' && token.closing && token.leading) [waiting, task] = [outside, -1]
      const stack = waiting.get(token.name) ?? []
      if (!token.closing) {
        // Of the openers in running text only the latest can be meant.
        if (tokens[stack.at(-1) ?? -1]?.leading === false) stack.pop()
        stack.push(index)
        waiting.set(token.name, stack)
        continue
      }
      // In `<name>Run <name></name>` the inner one is a placeholder.
      if (atEdge && stack.length > 1 && tokens[stack.at(-1) ?? -1]?.leading === false) stack.pop()
      join(stack.pop() ?? -1)
    }
  }
}

const attribute = /([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|["'“”]?([^\s"'“”>]+))/g
const noAttributes: ReadonlyMap<string, Located> = new Map()

function attributesOf(text: string, token: TagToken): ReadonlyMap<string, Located> {
  const start = token.from + token.name.length + 1
  if (token.to - start < 4) return noAttributes
  const attributes = new Map<string, Located>()
  for (const match of text.slice(start, token.to - 1).matchAll(attribute)) {
    const value = match[2] ?? match[3] ?? match[4] ?? ''
    const to = start + match.index + match[0].length - (match[4] === undefined ? 1 : 0)
    attributes.set(match[1] ?? '', { value, range: { from: to - value.length, to } })
  }
  return attributes
}

function unclosed(text: string, token: TagToken, end: number): ReadProblem {
  const closer = `</${token.name}>`
  const block = opensLine(text, token.from) && lineEnd(text, token.to) < end && token.trailing
  const insert = block ? `\n${text.slice(lineStart(text, token.from), token.from)}${closer}` : closer
  return {
    kind: 'unclosed-tag',
    message: `<${token.name}> is never closed. Add ${closer}.`,
    range: { from: token.from, to: token.to },
    fix: { title: `Add ${closer}`, changes: [insertAt(end, insert)] },
  }
}

function stray(text: string, token: TagToken): ReadProblem {
  const range = { from: token.from, to: token.to }
  const line = wholeLines(text, range)
  const alone = text[line.from - 1] === '\n' && (text[line.to] ?? '\n') === '\n'
  return {
    kind: 'stray-tag',
    message: `</${token.name}> closes nothing. Remove it, or add its opening tag.`,
    range,
    fix: {
      title: `Remove </${token.name}>`,
      changes: [replace(alone ? { ...line, from: line.from - 1 } : range, '')],
    },
  }
}

export const unclosedFence = (text: string, { from }: Range): ReadProblem => ({
  kind: 'unclosed-fence',
  message: 'This code block is never closed, so what follows may be read as code. Add its closing fence.',
  range: { from, to: lineEnd(text, from) },
})

export interface TagScan {
  tags: Tag[]
  problems: ReadProblem[]
  fences: Range[]
}

/** GSD's elements in a text that is not XML. Nothing short of a closed fence, a code span or a comment hides a task. */
export function scanTags(text: string, from = 0): TagScan {
  const { tokens, fences } = tagTokens(text, from)
  pair(tokens)
  const problems: ReadProblem[] = []

  /** The index of the token before which an element with no closing tag ends. */
  function implicitEnd(index: number, limit: number, parent: string, inTask: boolean): number {
    const name = tokens[index]?.name ?? ''
    for (let next = index + 1; next < limit; next++) {
      const token = tokens[next]
      if (!token?.leading || token.closing) continue
      const sibling = belongsIn(token.name, parent) || (!inTask && belongsIn(token.name, ''))
      if (sibling && !belongsIn(token.name, name)) return next
      // What is inside a child ends nothing.
      if (token.partner < limit) next = Math.max(next, token.partner)
    }
    return limit
  }

  function elements(start: number, limit: number, parent: string, inTask: boolean, depth: number): Tag[] {
    const tags: Tag[] = []
    for (let index = start; index < limit; index++) {
      const token = tokens[index]
      if (!token) break
      const { name } = token
      if (token.closing) {
        if (token.partner === -1 && token.leading && token.trailing) problems.push(stray(text, token))
        continue
      }
      const closer = token.partner < limit ? tokens[token.partner] : undefined
      const expected = belongsIn(name, parent) || (name === 'task' && !inTask)
      const certain =
        token.leading && expected && (inTask || token.trailing || parent === '' || name === 'task')
      if (!certain && !(closer && !token.empty && (token.leading || expected))) continue

      const next = closer ? token.partner : implicitEnd(index, limit, parent, inTask)
      const rest = { from: token.from, to: tokens[next]?.from ?? text.length }
      const to = closer?.to ?? trimmed(text, rest).to
      if (!closer) problems.push(unclosed(text, token, to))
      const within = inTask || name === 'task' || name === 'feature'
      const descend = depth < limits.nesting && (!within || containers.has(name))
      tags.push({
        name,
        attributes: attributesOf(text, token),
        range: { from: token.from, to },
        content: { from: token.to, to: Math.max(token.to, closer?.from ?? to) },
        closed: closer !== undefined,
        children: descend ? elements(index + 1, next, name, within, depth + 1) : [],
      })
      index = closer ? next : next - 1
    }
    return tags
  }

  const tags = elements(0, tokens.length, '', false, 0)
  for (const fence of fences) if (!fence.closed) problems.push(unclosedFence(text, fence))
  return { tags, problems, fences: fenceRanges(text, fences, tokens) }
}

/** A fence that was left open ends at the next of the plan's own tags. */
function fenceRanges(text: string, fences: Fence[], tokens: TagToken[]): Range[] {
  let index = 0
  return fences.map(({ from, to, closed }) => {
    if (closed) return { from, to }
    const ends = (token?: TagToken) =>
      !token || (token.from > from && parentsOf.has(token.name) && (token.leading || token.closing))
    while (!ends(tokens[index])) index++
    return trimmed(text, { from, to: Math.min(to, tokens[index]?.from ?? to) })
  })
}

/** At any depth, in text order. */
export function findTags(tags: readonly Tag[], name: string): Tag[] {
  const found: Tag[] = []
  const visit = (tag: Tag) => {
    if (tag.name === name) found.push(tag)
    // Tasks do not nest.
    if (tag.name !== 'task' || name !== 'task') tag.children.forEach(visit)
  }
  tags.forEach(visit)
  return found
}

const entities: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
  '#39': "'",
  '#96': '`',
  '#126': '~',
}

export const decodeEntities = (value: string) =>
  value.includes('&')
    ? value.replace(/&(amp|lt|gt|quot|apos|#39|#96|#126);/g, (all, name: string) => entities[name] ?? all)
    : value
