import { tableRows } from '../markdown/markdown-blocks'
import { inertMarkdown, type StepWriter } from './step-writer'
import { replace } from '../text'

/** Steps that are the rows of a table. */
export function rowWriter(text: string): StepWriter {
  const cell = (wording: string) => inertMarkdown(wording).replace(/\\*\|/g, '\\|').replace(/\\$/, '\\ ')
  return {
    separator: '\n',
    retitle: (step, wording) => [replace(step.titleRange, cell(wording))],
    setField(step, name) {
      throw new RangeError(
        `Step ${step.number} is a row of a table, which has no ${name}. Edit its text instead.`,
      )
    },
    create(wording, label, model) {
      if (!model) return `| ${cell(wording)} |`
      const { range, titleRange, label: own } = model
      const [cells = []] = tableRows(text, range)
      const written = cells.map(({ value, range: { from, to } }) => {
        const holds = (offset: number) => offset >= from && offset <= to
        const lead = (end: number) =>
          own && holds(own.range.from)
            ? text.slice(from, own.range.from) + (label ?? own.value) + text.slice(own.range.to, end)
            : ''
        return holds(titleRange.from) ? lead(titleRange.from) + cell(wording) : value && lead(to)
      })
      return `${/^\s*/.exec(text.slice(range.from, range.to))?.[0] ?? ''}| ${written.join(' | ')} |`
    },
  }
}
