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

/** Joins a long line to the next in mid-sentence. It was wrapped for another width, and would be ragged at this one. */
export const withLinesJoined = (text: string) =>
  text.replace(/\n(?<=.{60}\n)(?: *(?=\p{Ll})|(?<=[\p{Ll},]\n)(?=[`(]))/gu, ' ')
