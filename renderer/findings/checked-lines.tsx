import { CircleCheck, CircleMinus, Eye, FileSearch, TriangleAlert, type LucideIcon } from 'lucide-react'
import { dimensionTitles, type DimensionResult } from '#shared/checks/model'
import { tallyWords, whyNoTally } from '#shared/checks/tally'
import type { Checked } from '#shared/protocol/plans'
import type { Tone } from '../ui/Badge'

/** One line under "What was checked". */
export interface CheckedLine {
  key: string
  Icon: LucideIcon
  tone: Tone
  title: string
  detail?: string
}

/** For a prose plan, GSD's names for these two would promise too much. */
const proseTitles: Partial<Record<DimensionResult['dimension'], string>> = {
  schema: 'Hidden text and markup',
  '2': 'Placeholders and open questions',
}

function codeLine(checked: Checked): CheckedLine {
  const { code } = checked
  const reason = whyNoTally(checked)
  if (code?.tally)
    return {
      key: 'code',
      Icon: FileSearch,
      tone: code.tally.wrong ? 'warning' : 'accent',
      title: tallyWords(code.tally),
      detail: checked.dimensions.find(({ dimension }) => dimension === 'code')?.reason,
    }
  const title = reason ? 'Not checked against the code' : 'Checking the code…'
  return { key: 'code', Icon: CircleMinus, tone: 'neutral', title, detail: reason }
}

/** What was checked and passed, and what is left for a person. A failed dimension shows in its findings. */
export function checkedLines(checked: Checked, isGsd: boolean): CheckedLine[] {
  const titleOf = ({ dimension }: DimensionResult) =>
    (!isGsd && proseTitles[dimension]) || dimensionTitles[dimension]
  const others = checked.dimensions.filter(({ dimension }) => dimension !== 'code')
  const passed = others.filter(({ outcome }) => outcome === 'passed').map(titleOf)
  const lines = [codeLine(checked)]
  if (passed.length)
    lines.push({
      key: 'passed',
      Icon: CircleCheck,
      tone: 'good',
      title: 'Passed',
      detail: passed.join(' · '),
    })
  for (const result of others) {
    const { dimension: key, outcome, reason: detail } = result
    const title = titleOf(result)
    if (outcome === 'failed' && detail)
      lines.push({ key, Icon: TriangleAlert, tone: 'warning', title, detail })
    if (outcome === 'human')
      lines.push({ key, Icon: Eye, tone: 'accent', title: `${title}: yours to judge`, detail })
    // Coverage is a blocker that a reader counts on, so its absence is worth a line.
    if (outcome === 'skipped' && key === '1' && isGsd)
      lines.push({ key, Icon: CircleMinus, tone: 'neutral', title: `${title} was not checked`, detail })
  }
  return lines
}

export function CheckedLineView({ line: { Icon, tone, title, detail } }: { line: CheckedLine }) {
  return (
    <div className="dimension" data-tone={tone}>
      <Icon size={14} aria-hidden />
      <span>{title}</span>
      {detail && <p className="muted">{detail}</p>}
    </div>
  )
}
