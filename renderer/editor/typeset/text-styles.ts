import type { EditorState, Text } from '@codemirror/state'
import type { Range } from '#shared/plan/text'
import { outlineIn, type PlacedTag } from '../outline'
import { yamlSpans } from './code'
import { fenceLanguage } from './fence-language'
import { proseSpans, wholeBlocks } from './prose'
import { around, clip, shifted, type Span } from './spans'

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

/** A fence or the frontmatter: its first and last lines are marks, and what lies between is highlighted. */
function codeBlockSpans(doc: Text, block: Range, lines: Range, highlight: (text: string) => Span[]): Span[] {
  const first = doc.lineAt(block.from)
  const last = doc.lineAt(block.to)
  const closed = last.from > first.from && /^\s*(`{3,}|~{3,}|---)\s*$/.test(last.text)
  const inside = { from: first.to + 1, to: closed ? last.from - 1 : block.to }
  // A long block is highlighted only where it is on screen, and any other as a whole.
  const { from, to } = inside.to - inside.from > 8000 ? clip(inside, lines) : inside
  return [
    { from: block.from, to: first.to, className: 'cm-mark' },
    ...(closed ? [{ from: last.from, to: last.to, className: 'cm-mark' }] : []),
    ...(from < to ? shifted(highlight(doc.sliceString(from, to)), from) : []),
  ]
}

/** The styles of the words on some lines, and perhaps around them. */
export function textSpans(
  state: EditorState,
  lines: Range,
  code: (language: string, text: string) => Span[],
): Span[] {
  const { doc } = state
  const scope = wholeBlocks(doc, lines)
  const { frontmatter, fences, tags, steps, dialect } = outlineIn(state, scope)
  const literals = tags.filter((tag) => isLiteral(doc, tag)).map(({ content }) => content)
  const tagMarks = tags.flatMap(({ opening, closing }) => [opening, closing])
  const notProse = [...(frontmatter ? [frontmatter] : []), ...fences, ...tagMarks, ...literals]
  const names = tags.filter(
    ({ tag, content }) =>
      tag.name === 'name' &&
      steps.some(({ title }) => content.from <= title.from && title.from <= content.to),
  )
  const titles = names.length > 0 ? names.map(({ content }) => content) : steps.map(({ title }) => title)
  const styled = (className: string) => (range: Range) => ({ from: range.from, to: range.to, className })
  return [
    ...(frontmatter ? codeBlockSpans(doc, frontmatter, lines, yamlSpans) : []),
    ...fences.flatMap((fence) =>
      codeBlockSpans(doc, fence, lines, (text) => code(fenceLanguage(doc.lineAt(fence.from).text), text)),
    ),
    ...tagMarks.map(styled('cm-tag')),
    ...tags.flatMap(({ type }) => type ?? []).map(styled('cm-tag-type')),
    ...literals.map(styled('cm-literal')),
    ...titles.map(styled(names.length > 0 ? 'cm-task-name' : 'cm-step-title')),
    ...around(scope, notProse).flatMap((part) => proseSpans(doc, part, { indentedCode: dialect !== 'gsd' })),
  ]
}
