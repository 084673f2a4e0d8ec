import { lineEnd, lineStart } from '../plan/lines'
import { isClosedFence } from '../plan/markdown/markdown-blocks'
import type { Plan } from '../plan/model'

/** A plan's Mermaid blocks: their whole lines, and the source between the fences. */
export const diagramsIn = ({ text, fences }: Plan) =>
  fences.flatMap((fence) => {
    const opened = lineEnd(text, fence.from)
    if (!/^\s*[`~]{3,} *mermaid\b/i.test(text.slice(fence.from, opened)) || !isClosedFence(text, fence))
      return []
    const range = { from: lineStart(text, fence.from), to: lineEnd(text, fence.to) }
    const closed = lineStart(text, fence.to)
    return {
      range,
      source: text.slice(opened + 1, closed),
      /** Nothing else is written on the lines of its fences. */
      bare: /^[\s`~]*mermaid[\s`~]*$/i.test(text.slice(range.from, opened) + text.slice(closed, range.to)),
    }
  })
