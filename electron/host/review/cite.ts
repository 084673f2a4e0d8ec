import type { Diagnostic } from '#shared/checks/model'
import { positionsIn } from '#shared/plan/text'
import { excerpt } from '#shared/checks/wording'
import type { Cited } from '#shared/review/model'

/** Names findings in this text, for the review to keep. */
export function citer(text: string): (diagnostic: Diagnostic) => Cited {
  const positionOf = positionsIn(text)
  return ({ rule, range, message }) => ({
    rule,
    message,
    line: positionOf(range.from).line,
    quote: excerpt(text.slice(range.from, range.to), 120),
  })
}
