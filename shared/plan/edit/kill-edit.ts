import { lineStart, trimmed } from '../lines'
import { readBlocksAround } from '../markdown/markdown-blocks'
import type { Plan } from '../model'
import { findKillCondition } from '../markdown/protocol-sections'
import { ParseState } from '../read/parse-state'
import { inertMarkdown } from './step-writer'
import { insertAt, replace, type TextChange } from '../text'

/** A bare "if …" completes the protocol's sentence. */
function statementOf(wording: string): string {
  const opening = /^если\s/i.test(wording)
    ? 'Этот план провален, '
    : /^if\s/i.test(wording)
      ? 'This plan has failed '
      : ''
  const condition = opening
    ? wording.charAt(0).toLowerCase() + wording.slice(1)
    : wording.replace(/^["“«]([^"“«]*)["”»]$/, '$1')
  return inertMarkdown(`"${opening}${condition}"`)
}

/** Adds a block at the end of the text, after a blank line. */
export function appendBlock(text: string, block: string): TextChange {
  const end = trimmed(text, { from: 0, to: text.length }).to
  const lead = end === 0 || text.endsWith('\n\n') ? '' : text.endsWith('\n') ? '\n' : '\n\n'
  return insertAt(text.length, `${lead}${block}\n`)
}

/** The blocks as the parser saw them, which may be inside a fence. */
function stepBlocks(text: string) {
  const state = new ParseState(text)
  state.families()
  return state.blocks()
}

/** Rewrites the plan's kill condition, or fills its empty section. */
export function rewriteKillCondition(plan: Plan, wording: string): TextChange | undefined {
  const { text } = plan
  const body = plan.frontmatter?.range.to ?? 0
  const blocks =
    plan.dialect === 'gsd' && plan.steps[0]?.tag ? readBlocksAround(text, body, plan.tags) : stepBlocks(text)
  const { statement, heading } = findKillCondition(text, blocks)
  if (statement) return replace(statement, statementOf(wording))
  return heading && insertAt(heading.to, `\n> ${statementOf(wording)}\n`)
}

/** A new section goes above the steps, where it takes nothing else under its heading; failing that, at the end. */
export function createKillCondition(plan: Plan, wording: string): TextChange {
  const { text, steps, headings } = plan
  const section = `## Kill Condition\n> ${statementOf(wording)}`
  const firstStep =
    steps.find(({ range }) => range.from >= (plan.frontmatter?.range.to ?? 0))?.range.from ?? text.length
  const tags = plan.dialect === 'gsd' ? plan.tags : []
  const heading = headings.find(({ level }, index) => level === 2 || (level === 1 && index > 0))?.range.from
  let at: number | undefined
  if (steps[0]?.tag) at = tags.find(({ range }) => range.to > firstStep)?.range.from
  else if (heading !== undefined && lineStart(text, heading) <= firstStep && tags.length === 0) at = heading
  else if (plan.levels[0]?.id === 'bracket' && plan.levels.length === 1) at = firstStep
  if (at === undefined) return appendBlock(text, section)
  const start = lineStart(text, at)
  return insertAt(start, `${start < 2 || text[start - 2] === '\n' ? '' : '\n'}${section}\n\n`)
}
