import type { Text } from '@codemirror/state'
import type { EditorView } from '@codemirror/view'
import type { Range } from '#shared/plan/text'
import { leadOf, linesIn } from '../line-lead'
import { type Outline, outlineIn, parsed, type PlacedTag } from '../outline'
import { propsOf } from '../props'
import { type Decorations, lineStyle, mark, viewportDecorations } from '../viewport-decorations'
import { codeSpans, languagesLoaded, yamlSpans } from './code'
import { diagrams } from './diagrams'
import { fenceLanguage } from './fence-language'
import { around, proseSpans, shifted, wholeBlocks } from './prose'
import type { Span } from './spans'

const holds = (range: Range, at: number) => range.from <= at && at <= range.to
const clip = (range: Range, to: Range) => ({
  from: Math.max(range.from, to.from),
  to: Math.min(range.to, to.to),
})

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
function codeBlockSpans(doc: Text, block: Range, scope: Range, highlight: (text: string) => Span[]): Span[] {
  const first = doc.lineAt(block.from)
  const last = doc.lineAt(block.to)
  const closed = last.from > first.from && /^\s*(`{3,}|~{3,}|---)\s*$/.test(last.text)
  const inside = { from: first.to + 1, to: closed ? last.from - 1 : block.to }
  // A long block is highlighted from a little above the screen, and any other as a whole.
  const { from, to } = inside.to - inside.from > 8000 ? clip(inside, scope) : inside
  return [
    { from: block.from, to: first.to, className: 'cm-mark' },
    ...(closed ? [{ from: last.from, to: last.to, className: 'cm-mark' }] : []),
    ...(from < to ? shifted(highlight(doc.sliceString(from, to)), from) : []),
  ]
}

function spansIn(view: EditorView, scope: Range, outline: Outline): Span[] {
  const { doc } = view.state
  const { frontmatter, fences, tags, steps, dialect } = outline
  const literals = tags.filter((tag) => isLiteral(doc, tag)).map(({ content }) => content)
  const tagMarks = tags.flatMap(({ opening, closing }) => [opening, closing])
  const notProse = [...(frontmatter ? [frontmatter] : []), ...fences, ...tagMarks, ...literals]
  const names = tags.filter(
    ({ tag, content }) => tag.name === 'name' && steps.some(({ title }) => holds(content, title.from)),
  )
  const titles = names.length > 0 ? names.map(({ content }) => content) : steps.map(({ title }) => title)
  const styled = (className: string) => (range: Range) => ({ from: range.from, to: range.to, className })
  return [
    ...(frontmatter ? codeBlockSpans(doc, frontmatter, scope, yamlSpans) : []),
    ...fences.flatMap((fence) =>
      codeBlockSpans(doc, fence, scope, (text) =>
        codeSpans(view, fenceLanguage(doc.lineAt(fence.from).text), text),
      ),
    ),
    ...tagMarks.map(styled('cm-tag')),
    ...tags.flatMap(({ type }) => type ?? []).map(styled('cm-tag-type')),
    ...literals.map(styled('cm-literal')),
    ...titles.map(styled(names.length > 0 ? 'cm-task-name' : 'cm-step-title')),
    ...around(scope, notProse).flatMap((part) => proseSpans(doc, part, { indentedCode: dialect !== 'gsd' })),
  ]
}

/** Deeper indentation would leave a wrapped line no room. */
const deepestHang = 32

function lineDecorations(view: EditorView, lines: Range, outline: Outline): Decorations {
  const { doc } = view.state
  const { plain, activeStep } = propsOf(view.state)
  const blocks = outline.frontmatter ? [outline.frontmatter, ...outline.fences] : outline.fences
  return [...linesIn(doc, lines)].flatMap((line) => {
    const touches = ({ from, to }: Range) => from <= line.to && to >= line.from
    const classes: string[] = []
    const step = outline.steps.find(touches)
    if (step) classes.push(step.number === activeStep ? 'cm-step cm-step-active' : 'cm-step')
    if (plain) return lineStyle(line.from, classes.join(' '))

    const block = blocks.find(touches)
    if (block) classes.push(block === outline.frontmatter ? 'cm-code cm-frontmatter' : 'cm-code')
    if (block && block.from >= line.from) classes.push('cm-code-first')
    if (block && block.to <= line.to) classes.push('cm-code-last')
    const heading = outline.headings.find(({ from }) => holds(line, from))
    if (heading) classes.push(`cm-heading cm-h${heading.level}`)
    if (outline.tags.some((tag) => tag.tag.name === 'task' && touches(tag))) classes.push('cm-in-task')

    const { whole, quote, marker } = leadOf(line.text)
    if (quote && !block) classes.push('cm-quote')
    // Wrapped code hangs a little deeper, so that it cannot be taken for a new line.
    const hang = Math.min(whole.length + (block ? 2 : 0), deepestHang)
    const lead = { from: line.from, to: line.from + whole.length }
    const done = /\[x\]/i.test(marker) ? ' cm-lead-done' : ''
    return [
      lineStyle(
        line.from,
        classes.join(' '),
        hang > 0 && !whole.includes('\t') ? `--hang: ${hang}` : undefined,
      ),
      ...(block ? [] : mark(lead, `cm-lead${done}`)),
    ]
  })
}

function decorate(view: EditorView, lines: Range): Decorations {
  const { state } = view
  const scope = wholeBlocks(state.doc, lines)
  const outline = outlineIn(state, scope)
  const spans = propsOf(state).plain ? [] : spansIn(view, scope, outline)
  return spans
    .filter(({ from, to }) => from <= lines.to && to >= lines.from)
    .flatMap(({ line, className, style, ...range }) => {
      if (!line) return mark(clip(range, lines), className, style ? { style } : undefined)
      const { from, text } = state.doc.lineAt(range.from)
      return range.from - from <= leadOf(text).indent.length ? lineStyle(from, className) : []
    })
    .concat(lineDecorations(view, lines, outline))
}

/** Sets the text in type where it stands. It only ever adds styles, so every character stays on screen. */
export const typeset = [
  languagesLoaded,
  diagrams,
  viewportDecorations(
    (state) => [
      state.field(parsed),
      state.field(languagesLoaded),
      propsOf(state).plain,
      propsOf(state).activeStep,
    ],
    decorate,
  ),
]
