import type { EditorState } from '@codemirror/state'
import type { Range } from '#shared/plan/text'
import { leadOf, linesIn } from '../line-lead'
import { outlineIn } from '../outline'
import { propsOf } from '../props'
import type { Highlight } from './code'
import { tagParts } from './gsd/tag-parts'
import { runsRightToLeft } from './markdown/direction'
import { markdownParts } from './markdown/markdown'
import { scopeOf } from './markdown/scope'
import { lineAt, type Part } from './parts'
import { touch } from './ranges'

function stepBars(state: EditorState, lines: Range) {
  const { steps } = outlineIn(state, lines)
  return [...linesIn(state.doc, lines)].flatMap((line) => {
    const step = steps.find((range) => touch(range, line))
    if (!step) return []
    return lineAt(line.from, step.number === propsOf(state).activeStep ? 'cm-step cm-step-active' : 'cm-step')
  })
}

const sourceParts = ({ doc }: EditorState, lines: Range) =>
  [...linesIn(doc, lines)].flatMap(({ from, text }) =>
    runsRightToLeft(text.slice(leadOf(text).whole.length)) ? lineAt(from, '', { dir: 'rtl' }) : [],
  )

/** How some whole lines are drawn. It needs no view, and its cost depends on the lines, not on the plan. */
export function partsIn(state: EditorState, lines: Range, highlight: Highlight): Part[] {
  if (propsOf(state).mode === 'source') return [...stepBars(state, lines), ...sourceParts(state, lines)]
  const scope = scopeOf(state.doc, lines)
  const tags = tagParts(state, scope)
  const markdown = markdownParts(state, { lines, scope, holes: tags.notProse }, highlight)
  return [...stepBars(state, lines), ...tags.parts, ...markdown].filter((part) => touch(part, lines))
}
