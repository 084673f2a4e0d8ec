import type { EditorState } from '@codemirror/state'
import type { Range } from '#shared/plan/text'
import { leadOf, linesIn } from '../line-lead'
import { outlineIn } from '../outline'
import { propsOf } from '../props'
import { lineAt, type Part, styled } from './parts'

/** Deeper indentation would leave a wrapped line no room. */
const deepestHang = 32

/** Step bars, code tints, heading sizes and hanging indents. */
export function lineParts(state: EditorState, lines: Range): Part[] {
  const outline = outlineIn(state, lines)
  const { doc } = state
  const { mode, activeStep } = propsOf(state)
  const blocks = outline.frontmatter ? [outline.frontmatter, ...outline.fences] : outline.fences
  return [...linesIn(doc, lines)].flatMap((line) => {
    const touches = ({ from, to }: Range) => from <= line.to && to >= line.from
    const classes: string[] = []
    const step = outline.steps.find(touches)
    if (step) classes.push(step.number === activeStep ? 'cm-step cm-step-active' : 'cm-step')
    if (mode === 'source') return lineAt(line.from, classes.join(' '))

    const block = blocks.find(touches)
    if (block) classes.push(block === outline.frontmatter ? 'cm-code cm-frontmatter' : 'cm-code')
    if (block && block.from >= line.from) classes.push('cm-code-first')
    if (block && block.to <= line.to) classes.push('cm-code-last')
    const heading = outline.headings.find(({ from }) => line.from <= from && from <= line.to)
    if (heading) classes.push(`cm-heading cm-h${heading.level}`)
    if (outline.tags.some((tag) => tag.tag.name === 'task' && touches(tag))) classes.push('cm-in-task')

    const { whole, quote, marker } = leadOf(line.text)
    if (quote && !block) classes.push('cm-quote')
    // Wrapped code hangs a little deeper, so that it cannot be taken for a new line.
    const hang = Math.min(whole.length + (block ? 2 : 0), deepestHang)
    const lead = { from: line.from, to: line.from + whole.length }
    const done = /\[x\]/i.test(marker) ? ' cm-lead-done' : ''
    return [
      lineAt(
        line.from,
        classes.join(' '),
        hang > 0 && !whole.includes('\t') ? { style: `--hang: ${hang}` } : undefined,
      ),
      ...(block ? [] : [styled(lead, `cm-lead${done}`)]),
    ]
  })
}
