import type { Plan } from '../../plan/model'
import type { Range } from '../../plan/text'
import type { Facts } from '../facts'
import { sentenceAround } from '../prose'
import type { LeftOut, Lines, ResolvedReference } from '../reference'
import type { Violation } from '../rule'
import type { NoText, Source } from '../source'
import { quote } from '../wording'

/** A plan and the code that it is judged against. There is one object for each pair, so work can be cached by it. */
export interface Ground {
  plan: Plan
  facts: Facts
  source: Source
}

export type CodeRuleId =
  | 'file-to-modify-missing'
  | 'file-to-read-missing'
  | 'file-exists'
  | 'made-later'
  | 'symbol-missing'
  | 'symbol-elsewhere'
  | 'symbol-exists'
  | 'line-past-end'
  | 'line-moved'
  | 'quote-differs'
  | 'users-left-out'

/** What is wrong with a reference. By default its range and step are the reference's own. */
export type Fault = Omit<Violation, 'range'> & { rule: CodeRuleId; range?: Range; leftOut?: LeftOut }

export type Outcome = Pick<ResolvedReference, 'standing' | 'target' | 'candidates' | 'reason'> & {
  fault?: Fault
  /** Faults that leave the reference itself right, such as the files that use it and that the plan leaves out. */
  besides?: Fault[]
}

export const unchecked = (reason: string): Outcome => ({ standing: 'unchecked', reason })

const whyUnread: Partial<Record<NoText, string>> = {
  ignored: 'Git ignores its file, which is therefore not read.',
  huge: 'Its file is too large to read.',
  binary: 'Its file is binary.',
  unreadable: 'Its file cannot be read.',
}

/** The outcome of a claim about what a file holds, if the file is there but is neither read nor searched. */
export function unread({ source }: Ground, path: string): Outcome | undefined {
  const { why } = source.read(path)
  const reason = why && whyUnread[why]
  return reason ? unchecked(reason) : undefined
}

export const linesText = ({ first, last }: Lines) => (first === last ? `${first}` : `${first}-${last}`)

export const mostCandidates = 20

/** The plan's own words, as the evidence for how a reference was read. */
export const planSays = ({ text }: Plan, range: Range) =>
  `The plan says ${quote(sentenceAround(text, range), 140)}.`
