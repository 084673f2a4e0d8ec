import type { Plan, Tag } from '../plan/model'
import type { Range } from '../plan/text'
import { escapeHtml, renderLine, renderMarkdown } from './markdown'

const maxDepth = 20

/** The indentation of the markup would otherwise make code blocks of prose. */
function dedented(text: string): string {
  const [first = '', ...rest] = text.split('\n')
  const indent = rest.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  )
  return [first.trimStart(), ...rest.map((line) => line.slice(indent))].join('\n')
}

/** `inline` is for what stands on one line with its tags. */
function renderTag(text: string, tag: Tag, depth: number, inline: boolean): string {
  const { name, range, content } = tag
  const label = (from: number, to: number) => `<span class="tag">${escapeHtml(text.slice(from, to))}</span>`
  const [open, close] = [label(range.from, content.from), label(content.to, range.to)]
  const oneLine = !text.slice(content.from, content.to).includes('\n')
  const body = renderBetween(text, content, depth < maxDepth ? tag.children : [], depth + 1, oneLine)
  if (inline) return open + body + close
  if (oneLine) return `<div${name === 'name' ? ' class="name"' : ''}>${open}${body}${close}</div>`
  const inside = name === 'tasks' ? body : `<div class="inside">${body}</div>`
  return `<div class="${name === 'task' ? 'task' : 'element'}">${open}${inside}${close}</div>`
}

function renderBetween(
  text: string,
  { from, to }: Range,
  tags: Tag[],
  depth: number,
  inline = false,
): string {
  const prose = (start: number, end: number) =>
    inline ? renderLine(text.slice(start, end)) : renderMarkdown(dedented(text.slice(start, end)))
  const parts = tags.map(
    (tag, index) =>
      prose(tags[index - 1]?.range.to ?? from, tag.range.from) + renderTag(text, tag, depth, inline),
  )
  return parts.join('') + prose(tags.at(-1)?.range.to ?? from, to)
}

/** The plan, typeset. Its frontmatter and tags stay in sight as they are written. */
export function renderPlan(plan: Plan): string {
  const { text } = plan
  const body = plan.frontmatter?.range.to ?? 0
  const head = body ? `<pre><code>${escapeHtml(text.slice(0, body))}</code></pre>` : ''
  return (
    head +
    (plan.dialect === 'gsd'
      ? renderBetween(text, { from: body, to: text.length }, plan.tags, 0)
      : renderMarkdown(text.slice(body)))
  )
}
