import { violationsOf } from '../code/judge'
import type { CodeRuleId } from '../code/outcome'
import { defineCommonRule } from '../rule'

const summaries: Record<CodeRuleId, string> = {
  'file-to-modify-missing': 'A file that the plan changes, moves or deletes exists by then.',
  'file-to-read-missing':
    'A file that the plan reads or points to exists by then. That covers `<read_first>` and `@` references.',
  'file-exists': 'A file that the plan creates does not exist yet.',
  'made-later': 'A step does not need a file or symbol that only a later step makes.',
  'symbol-missing': 'A function, type or other name that the plan takes to exist is in the code.',
  'symbol-elsewhere': 'A symbol is in the file that the plan gives for it.',
  'symbol-exists': 'A symbol that the plan adds to a file is not defined there already.',
  'line-past-end': 'A cited line lies within its file.',
  'line-moved': 'A symbol or quoted code is at the line that the plan cites for it.',
  'quote-differs': 'Code that the plan quotes as the present code is in the file.',
  'users-left-out':
    'A plan that renames or removes a symbol, changes its signature, or moves or deletes a file names the files that use it.',
}

export const referenceRules = (Object.keys(summaries) as CodeRuleId[]).map((id) =>
  defineCommonRule({
    id,
    dimension: 'code',
    severity: 'warning',
    guesses: true,
    summary: summaries[id],
    check: (context) => violationsOf(context, id),
  }),
)
