import type { EditorState, Text } from '@codemirror/state'
import type { Range } from '#shared/plan/text'
import { outlineIn, type PlacedTag } from '../outline'
import { type Part, styled } from './parts'

const literalTags = new Set(['files', 'read_first', 'automated', 'execution_context'])

/** Whether an element holds paths or a command, where `*` and `_` are never Markdown. */
function isLiteral(doc: Text, { tag, content }: PlacedTag) {
  if (tag.children.length > 0) return false
  if (tag.name !== 'verify') return literalTags.has(tag.name)
  return (
    content.to - content.from < 2000 &&
    /^[a-z.][^`\n]*$/.test(doc.sliceString(content.from, content.to).trim())
  )
}

/** How the tags and step titles on some lines are drawn, and the stretches there that are not Markdown. */
export function tagParts(state: EditorState, lines: Range): { parts: Part[]; notProse: Range[] } {
  const { tags, steps } = outlineIn(state, lines)
  const literals = tags.filter((tag) => isLiteral(state.doc, tag)).map(({ content }) => content)
  const marks = tags.flatMap(({ opening, closing }) => [opening, closing])
  const names = tags.filter(
    ({ tag, content }) =>
      tag.name === 'name' &&
      steps.some(({ title }) => content.from <= title.from && title.from <= content.to),
  )
  const titles = names.length > 0 ? names.map(({ content }) => content) : steps.map(({ title }) => title)
  return {
    parts: [
      ...marks.map((range) => styled(range, 'cm-tag')),
      ...tags.flatMap(({ type }) => (type ? styled(type, 'cm-tag-type') : [])),
      ...literals.map((range) => styled(range, 'cm-literal')),
      ...titles.map((range) => styled(range, names.length > 0 ? 'cm-task-name' : 'cm-step-title')),
    ],
    notProse: [...marks, ...literals],
  }
}
