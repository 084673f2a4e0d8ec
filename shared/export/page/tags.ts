import {
  attributesIn,
  hasTitle,
  isLiteral,
  labelOf,
  listedPath,
  listsPaths,
  pauseOf,
  roleOf,
  type TagRole,
} from '../../blocks/tag-roles'
import type { Tag } from '../../plan/model'
import type { Range } from '../../plan/text'
import type { Context } from './context'
import { dedented } from './dedent'
import { element } from './escape'
import { inlineHtml } from './inline'
import { markdownHtml } from './markdown'

function badges(attributes: string, role: TagRole) {
  return attributesIn(attributes)
    .map(({ written, type }) => {
      if (role !== 'task' || !type) return element('span', written, 'badge')
      const pause = pauseOf(type)
      return pause
        ? `${element('span', pause.words, 'badge pause')} ${element('span', type.slice(pause.prefix.length), 'badge')}`
        : element('span', type, 'badge')
    })
    .join(' ')
}

/** A range of a GSD plan: its sections as headings, its tasks as blocks, and the Markdown between them. */
export function tagsHtml(
  text: string,
  range: Range,
  tags: Tag[],
  context: Context,
  around?: TagRole,
): string {
  const prose = (from: number, to: number) =>
    markdownHtml(dedented(text.slice(from, to), around !== undefined), context)

  function contentHtml(tag: Tag, role: TagRole) {
    const content = text.slice(tag.content.from, tag.content.to)
    if (isLiteral(tag, () => content)) return `<p dir="ltr">${element('code', dedented(content).trim())}</p>`
    if (listsPaths(tag) && tag.children.length === 0)
      return markdownHtml(
        dedented(content).replace(/^[^`\n]+$/gm, (line) => line.replace(listedPath, '`$&`')),
        context,
      )
    return tagsHtml(text, tag.content, tag.children, context, role)
  }

  function tagHtml(tag: Tag): string {
    const { name, content } = tag
    const role = roleOf(tag, around)
    const [opening, closing] = [
      text.slice(tag.range.from, content.from),
      text.slice(content.to, tag.range.to),
    ]
    const attributes = badges(opening.slice(name.length + 1, -1), role)
    const label = `${labelOf(name)} ${attributes}`
    if (role === 'title' && tag.closed)
      return `<h3 dir="auto">${inlineHtml(text.slice(content.from, content.to).trim(), context)} ${attributes}</h3>`
    const inside = contentHtml(tag, role)
    if (role === 'unknown' || !tag.closed) {
      const html = element('p', opening, 'tag') + inside + element('p', closing, 'tag')
      return role === 'task' ? `<div class="task">${html}</div>` : html
    }
    if (role === 'task')
      return `<div class="task">${hasTitle(tag) ? `<div class="badges">${attributes}</div>` : `<h3>${label}</h3>`}${inside}</div>`
    if (role === 'section') return `<h2>${label}</h2>${inside}`
    if (role === 'subsection') return `<h3>${label}</h3>${inside}`
    if (role === 'command') return attributes + inside
    return `<div class="${role}"><div class="label">${label}</div><div>${inside}</div></div>`
  }

  const parts = tags.map(
    (tag, index) => prose(tags[index - 1]?.range.to ?? range.from, tag.range.from) + tagHtml(tag),
  )
  return parts.join('') + prose(tags.at(-1)?.range.to ?? range.from, range.to)
}
