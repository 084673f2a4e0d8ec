import type { EditorState, Text } from '@codemirror/state'
import type { Range } from '#shared/plan/text'
import { outlineIn } from '../outline'
import { type Highlight, yamlParts } from './code'
import { fenceLanguage } from './fence-language'
import { proseSpans, wholeBlocks } from './prose'
import { lineAt, type Part, shifted, styled } from './parts'
import { around, clip } from './ranges'

/** A fence or the frontmatter: its first and last lines are marks, and what lies between is highlighted. */
function codeBlockSpans(doc: Text, block: Range, lines: Range, highlight: (text: string) => Part[]): Part[] {
  const first = doc.lineAt(block.from)
  const last = doc.lineAt(block.to)
  const closed = last.from > first.from && /^\s*(`{3,}|~{3,}|---)\s*$/.test(last.text)
  const inside = { from: first.to + 1, to: closed ? last.from - 1 : block.to }
  // A long block is highlighted only where it is on screen, and any other as a whole.
  const { from, to } = inside.to - inside.from > 8000 ? clip(inside, lines) : inside
  return [
    styled({ from: block.from, to: first.to }, 'cm-mark'),
    ...(closed ? [styled(last, 'cm-mark')] : []),
    ...(from < to ? shifted(highlight(doc.sliceString(from, to)), from) : []),
  ]
}

export function textSpans(state: EditorState, lines: Range, holes: Range[], code: Highlight): Part[] {
  const { doc } = state
  const scope = wholeBlocks(doc, lines)
  const { frontmatter, fences, dialect } = outlineIn(state, scope)
  const notProse = [...(frontmatter ? [frontmatter] : []), ...fences, ...holes]
  return [
    ...(frontmatter ? codeBlockSpans(doc, frontmatter, lines, yamlParts) : []),
    ...fences.flatMap((fence) =>
      codeBlockSpans(doc, fence, lines, (text) => code(fenceLanguage(doc.lineAt(fence.from).text), text)),
    ),
    ...around(scope, notProse)
      .flatMap((part) => proseSpans(doc, part, { indentedCode: dialect !== 'gsd' }))
      .map(({ line, className, style, ...range }) =>
        line
          ? lineAt(range.from, className)
          : styled(range, className, style ? { style } : undefined, style ? 'cell' : undefined),
      ),
  ]
}
