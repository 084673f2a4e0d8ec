import { continuedLines } from '../../blocks/wrapped-lines'
import { isClosedFence, readBlocks } from '../../plan/markdown/markdown-blocks'
import { applyChanges } from '../../plan/text'

/**
 * Agents quote Markdown, fences and all, in a fence of the same length. The plan's own reader knows that, and
 * markdown-it does not, so the outer fence is made longer for it.
 */
export function withFencesNested(text: string): string {
  if (!/``` ?(?:markdown|md)/i.test(text)) return text
  const quoting = readBlocks(text).filter(
    (block) =>
      block.kind === 'fence' &&
      /^``` ?m/i.test(text.slice(block.from, block.from + 5)) &&
      isClosedFence(text, block),
  )
  const longer = (at: number) => ({ from: at, to: at, insert: '```' })
  return applyChanges(
    text,
    quoting.flatMap(({ from, to }) => [longer(from), longer(to)]),
  )
}

/** A paragraph without the line breaks that only wrap it. */
export function withLinesJoined(text: string): string {
  const lines = text.split('\n')
  const continued = new Set(continuedLines(lines))
  return lines
    .map((line, index) => (continued.has(index) ? ` ${line.trimStart()}` : `\n${line}`))
    .join('')
    .slice(1)
}
