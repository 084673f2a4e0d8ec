import type { Diagnostic } from '#shared/checks/model'
import { positionsIn } from '#shared/plan/text'
import { excerpt } from '#shared/review/describe'
import type { Cited } from '#shared/review/model'

/** Names findings in this text without their messages, which may quote files that a guest must not see. */
export function citer(text: string): (diagnostic: Diagnostic) => Cited {
  const positionOf = positionsIn(text)
  return ({ rule, range }) => ({
    rule,
    line: positionOf(range.from).line,
    quote: excerpt(text.slice(range.from, range.to), 120),
  })
}
