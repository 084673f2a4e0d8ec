import type { Block } from './markdown-blocks'
import type { Lead } from './step-lead'

interface Labelled {
  block: Block
  lead: Lead
}

const labelAfter = (label: string) =>
  label.replace(/\d+$/, (digits) => String(Number(digits) + 1).padStart(digits.length, '0'))

/**
 * The series that a block's own words put it in, whatever its markup: "Task 3" as a heading of any level or a bold line,
 * and "1.3" as an item with or without a checkbox. A plain number is in no series, since every list has a "3".
 */
export function seriesOf({ block, lead }: Labelled): string | undefined {
  const item = block.kind === 'item'
  if (!/\d$/.test(lead.label)) return undefined
  if (lead.form === 'number') return item && /^\d+\.\d+$/.test(lead.label) ? 'item-number' : undefined
  if (lead.form !== 'task' && lead.form !== 'step') return undefined
  if (item) return `item-${lead.form}`
  return block.kind === 'heading' || lead.bold ? `title-${lead.form}` : undefined
}

export const comesNext = (earlier: Labelled | undefined, later: Labelled) =>
  earlier !== undefined && labelAfter(earlier.lead.label) === later.lead.label
