import { lineEnd, lineStart, trimmed } from '../../plan/lines'
import type { Plan } from '../../plan/model'
import type { Range } from '../../plan/text'
import type { PlanChange } from '../compare/compare'
import { contains, touch } from '../text/ranges'
import { asRead } from './titles'

const opening = /^(?:(?:this plan (?:has )?)?fail(?:ed|s)|этот план провален),? ?/i

/** The condition itself, without the protocol's "This plan has failed if". */
const conditionIn = (statement: string) =>
  asRead(asRead(statement).replace(/^["“«]|["”»]$/g, ''))
    .replace(opening, '')
    .replace(/^(?:if|если) /i, '')

const fieldOf = ({ overview }: Plan) => overview.find(({ name }) => name === 'kill_condition')

export const hasKillCondition = (plan: Plan, wording: string) =>
  conditionIn(fieldOf(plan)?.value ?? '') === conditionIn(wording)

/** The statement's lines, and the heading right above it if that says no more than what it is. */
export function killConditionRange(plan: Plan): Range | undefined {
  const statement = fieldOf(plan)?.range
  if (!statement) return undefined
  const from = lineStart(plan.text, statement.from)
  const heading = plan.headings.findLast(({ range }) => range.to <= from)
  const above =
    heading && /^kill condition:?$/i.test(heading.title) && !plan.text.slice(heading.range.to, from).trim()
  return { from: above ? heading.range.from : from, to: lineEnd(plan.text, statement.to) }
}

/** The changes that reach the kill condition. With `only`, those that reach nothing else. */
export function killChanges<Change extends PlanChange>(
  before: Plan,
  after: Plan,
  changes: Change[],
  only = false,
) {
  const [old, fresh] = [killConditionRange(before), killConditionRange(after)]
  const isWithin = (plan: Plan, range: Range, section?: Range) => {
    const words = trimmed(plan.text, range)
    return words.from === words.to || (!!section && contains(section, words))
  }
  return changes.filter(
    ({ kind, edits }) =>
      kind === 'text' &&
      edits.some(({ was, now }) => (old && touch(was, old)) || (fresh && touch(now, fresh))) &&
      (!only || edits.every(({ was, now }) => isWithin(before, was, old) && isWithin(after, now, fresh))),
  )
}
