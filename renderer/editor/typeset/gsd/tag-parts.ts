import type { EditorState, Text } from '@codemirror/state'
import { isLiteral, listedPath, listsPaths, roleOf, type TagRole } from '#shared/blocks/tag-roles'
import type { Tag } from '#shared/plan/model'
import type { Range } from '#shared/plan/text'
import { outlineIn, type PlacedTag } from '../../outline'
import { type Part, styled } from '../parts'
import { clip } from '../ranges'
import { closingParts, openingParts, type DrawnTag } from './tag-markup'
import { tagLineParts } from './tag-lines'
import './gsd.css'

/** Whether a tag still reads as the parse saw it, on one line. The parse may be a keystroke behind. */
function isWhole(doc: Text, { tag, opening, closing }: PlacedTag) {
  const [start, end] = [doc.sliceString(opening.from, opening.to), doc.sliceString(closing.from, closing.to)]
  return end === `</${tag.name}>` && /^<([^\s>]+)(?: [^\n]*)?>$/.exec(start)?.[1] === tag.name
}

function withRoles(doc: Text, tags: PlacedTag[]): DrawnTag[] {
  const around = new Map<Tag, TagRole>()
  return tags.map((placed) => {
    const role = roleOf(placed.tag, around.get(placed.tag))
    for (const child of placed.tag.children) around.set(child, role)
    return { ...placed, role, asWritten: role === 'unknown' || !isWhole(doc, placed) }
  })
}

const holdsNoMarkdown = (doc: Text, { tag, content }: PlacedTag) =>
  isLiteral(tag, () => doc.sliceString(content.from, content.to))

/** A style for each match of a pattern, in the part of an element's content that is on some lines. */
function styledMatches(doc: Text, { content }: PlacedTag, lines: Range, pattern: RegExp, className: string) {
  const { from, to } = clip(content, lines)
  return Array.from(doc.sliceString(from, to).matchAll(pattern), ({ 0: match, index }) =>
    styled({ from: from + index, to: from + index + match.length }, className),
  )
}

function contentParts(doc: Text, drawn: DrawnTag, lines: Range): Part[] {
  const { tag, role, content } = drawn
  if (role === 'title') return [styled(clip(content, lines), 'cm-task-title')]
  if (tag.name === 'name' && role === 'part') return [styled(clip(content, lines), 'cm-strong')]
  if (tag.name === 'execution_context') return [styled(clip(content, lines), 'cm-literal')]
  if (holdsNoMarkdown(doc, drawn)) return styledMatches(doc, drawn, lines, /\S(?:.*\S)?/g, 'cm-tag-code')
  if (tag.name === 'context') return styledMatches(doc, drawn, lines, /^[ \t]*@\S+$/gm, 'cm-literal')
  return listsPaths(tag) ? styledMatches(doc, drawn, lines, listedPath, 'cm-tag-code') : []
}

/** The tags themselves, and the commands and lists of paths that some of them hold. */
export const notProseIn = (doc: Text, tags: PlacedTag[]): Range[] =>
  tags.flatMap((tag) => [tag.opening, tag.closing, ...(holdsNoMarkdown(doc, tag) ? [tag.content] : [])])

/** How the tags on some lines are drawn, and the stretches there that are not Markdown. */
export function tagParts(state: EditorState, lines: Range): { parts: Part[]; notProse: Range[] } {
  const { doc } = state
  const { tags, dialect } = outlineIn(state, lines)
  if (dialect !== 'gsd' || tags.length === 0) return { parts: [], notProse: [] }
  const drawn = withRoles(doc, tags)
  const here = ({ from, to }: Range) => from <= lines.to && to >= lines.from
  return {
    parts: [
      ...drawn.filter(({ opening }) => here(opening)).flatMap((tag) => openingParts(doc, tag)),
      ...closingParts(
        doc,
        drawn.filter(({ closing }) => here(closing)),
      ),
      ...drawn.flatMap((tag) => contentParts(doc, tag, lines)),
      ...tagLineParts(doc, drawn, lines),
    ],
    notProse: notProseIn(doc, tags),
  }
}
