import { lineEnd, lineStart } from '../lines'
import { isClosedFence, type Block } from './markdown-blocks'
import { applyChanges, replace, type Range, type TextChange } from '../text'

const firstNumbered = /^[ \t]*(?:\*\*)?[[［][1１][\]］](?:\*\*)?\s?(?:\p{L}\S{0,40} \S|[^\0-\x7f])/mu
const beforeNumber = /^[ \t]+(?=[[［][0-9０-９]+[\]］])/gm

const blanked = (range: Range) => replace(range, '\n'.repeat(range.to - range.from))

/**
 * The text as it would read if a plan that was pasted as code were not code, or nothing if there is no such plan.
 * Line breaks stand in for the fence or the indentation, so every offset holds.
 */
export function unwrapPastedPlan(text: string, blocks: readonly Block[]): string | undefined {
  const changes: TextChange[] = []
  let headed = false
  for (const block of blocks) {
    const { kind, from, to, depth } = block
    headed ||= kind === 'heading'
    if (depth > 0 || (kind !== 'fence' && kind !== 'code' && kind !== 'paragraph')) continue
    const start = lineStart(text, from)
    const source = text.slice(start, to)
    const numbered = firstNumbered.test(source)
    if (kind === 'fence') {
      if (!/^\s*(?:`{3,}|~{3,}) ?(?:markdown|md|te?xt|plain(?:text)?)?[ \t]*\n/i.test(source)) continue
      const whole = /^.*\n+#+ /.test(source) && (!headed || source.length * 2 > text.length)
      if (!numbered && !whole) continue
      changes.push(blanked({ from: start, to: lineEnd(text, from) }))
      if (isClosedFence(text, block)) changes.push(blanked({ from: lineStart(text, to), to }))
    }
    if (numbered)
      for (const { index, 0: indent } of source.matchAll(beforeNumber))
        changes.push(blanked({ from: start + index, to: start + index + indent.length }))
  }
  return changes.length > 0 ? applyChanges(text, changes) : undefined
}
