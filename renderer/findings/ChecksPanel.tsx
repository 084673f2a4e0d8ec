import { CircleCheck, CircleMinus, CircleX, Eye, TriangleAlert } from 'lucide-react'
import { useMemo, useState, type ReactNode } from 'react'
import { dimensionTitles, type DimensionResult } from '#shared/checks/model'
import type { Finding, Waiver } from '#shared/review/model'
import { Badge } from '../ui/Badge'
import { Button } from '../ui/Button'
import { CardList, type ListRow } from '../ui/CardList'
import { Markdown } from '../ui/markdown/Markdown'
import { capitalised } from '../ui/wording'
import { ask } from '../workspace/host/ask'
import { reveal, setShown, shown, usePlan } from '../workspace/plan/shown'
import { ActionButton } from '../workspace/registry/ActionButton'
import { ItemButtons } from '../workspace/registry/item-actions'
import { may } from '../workspace/store'
import { findingActions, findingsSummary, rangeOf, severityTones, unsent } from './findings'

const outcomes = {
  passed: { Icon: CircleCheck, tone: 'good', word: 'Passed' },
  failed: { Icon: CircleX, tone: 'blocker', word: 'Failed' },
  warned: { Icon: TriangleAlert, tone: 'warning', word: 'Warnings' },
  elsewhere: { Icon: TriangleAlert, tone: 'warning', word: 'In another plan' },
  waived: { Icon: CircleMinus, tone: 'neutral', word: 'Waived' },
  skipped: { Icon: CircleMinus, tone: 'neutral', word: 'Skipped' },
  human: { Icon: Eye, tone: 'accent', word: 'Needs a person' },
}

/** The host calls a dimension failed for any blocker or warning, waived or not. */
function outcomeOf({ dimension, outcome, reason }: DimensionResult, findings: Finding[]) {
  if (outcome !== 'failed') return outcomes[outcome]
  const has = (severity: Finding['severity']) =>
    findings.some((finding) => finding.dimension === dimension && finding.severity === severity)
  return outcomes[has('blocker') ? 'failed' : has('warning') ? 'warned' : reason ? 'elsewhere' : 'waived']
}

function FindingCard({ finding, sent, active }: { finding: Finding; sent: boolean; active: boolean }) {
  const offered = findingActions
    .filter(({ id }) => !sent || id !== 'finding.send')
    .map((action) => (action.id === 'finding.fix' ? { ...action, label: finding.fix?.title } : action))
  return (
    <article className="card">
      <div className="card-head">
        <Badge tone={severityTones[finding.severity]}>{capitalised(finding.severity)}</Badge>
        <h3 className="muted" title={finding.rule}>
          {dimensionTitles[finding.dimension]}
        </h3>
        {sent && <Badge tone="accent">In the feedback</Badge>}
      </div>
      <p>
        <Markdown text={finding.message} />
      </p>
      {finding.evidence && <blockquote className="quote written">{finding.evidence}</blockquote>}
      <ItemButtons actions={offered} item={finding} keys={active} />
    </article>
  )
}

const WaiverCard = ({ waiver }: { waiver: Waiver }) => (
  <article className="card">
    <div className="card-head">
      <Badge>Waived</Badge>
      <h3 className="muted">
        {waiver.rule}, line {waiver.line}
      </h3>
      {may('owner') && (
        <Button look="link" onClick={() => void ask('finding.waive', { plan: shown().id, key: waiver.key })}>
          Withdraw
        </Button>
      )}
    </div>
    <p className="written">
      <b>{waiver.by.name}:</b> {waiver.reason}
    </p>
  </article>
)

type Line = ReturnType<typeof outcomeOf> & { key: string; title: string; reason?: string }

/** Dimensions that were skipped for one reason share a line, after the others. */
function linesOf(results: DimensionResult[], findings: Finding[]): Line[] {
  const lines = new Map<string, Line>()
  const skipped = ({ outcome }: DimensionResult) => Number(outcome === 'skipped')
  for (const result of results.toSorted((a, b) => skipped(a) - skipped(b))) {
    const { dimension, reason } = result
    const key = `dimension/${skipped(result) ? reason : dimension}`
    const title = [lines.get(key)?.title, dimensionTitles[dimension]].filter(Boolean).join(' · ')
    lines.set(key, { ...outcomeOf(result, findings), key, title, reason })
  }
  return [...lines.values()]
}

function DimensionLine({ line: { Icon, tone, word, title, reason } }: { line: Line }) {
  return (
    <div className="dimension" data-tone={tone}>
      <Icon size={14} aria-hidden />
      <span>{title}</span>
      <span className="outcome">{word}</span>
      {reason && <p className="muted">{reason}</p>}
    </div>
  )
}

type Row = ListRow & { finding?: Finding; render(active: boolean): ReactNode }

export function ChecksPanel() {
  const findings = usePlan((plan) => plan.findings)
  const threads = usePlan((plan) => plan.threads)
  const waivers = usePlan((plan) => plan.review.waivers)
  const dimensions = usePlan((plan) => plan.checked?.dimensions)
  // Rows other than findings lose their selection when the tab closes, or it would reopen scrolled past new findings.
  const [otherRow, setOtherRow] = useState<string>()
  const active = usePlan((plan) => plan.activeFinding) ?? otherRow
  const summary = usePlan(findingsSummary)
  const rows = useMemo((): Row[] => {
    const waiting = new Set(unsent({ findings, threads }))
    return [
      ...findings.map((finding) => ({
        key: finding.key,
        name: `${capitalised(finding.severity)}: ${finding.message}`,
        finding,
        render: (selected: boolean) => (
          <FindingCard finding={finding} sent={!waiting.has(finding)} active={selected} />
        ),
      })),
      ...waivers.map((waiver) => ({
        key: `waived/${waiver.key}`,
        name: `Waived: ${waiver.rule}`,
        render: () => <WaiverCard waiver={waiver} />,
      })),
      ...(dimensions?.length
        ? [{ key: 'dimensions', render: () => <h3 className="eyebrow list-heading">What was checked</h3> }]
        : []),
      ...linesOf(dimensions ?? [], findings).map((line) => ({
        key: line.key,
        name: `${line.title}: ${line.word}`,
        render: () => <DimensionLine line={line} />,
      })),
    ]
  }, [findings, threads, waivers, dimensions])

  function select({ key, finding }: Row, focus = false) {
    setShown({ activeFinding: finding?.key })
    setOtherRow(key)
    reveal(finding && rangeOf(finding), focus)
  }

  return (
    <>
      <div className="toolbar">
        <span className="muted spacer">{summary}</span>
        <ActionButton action="findings.send" look="link" shortcut="Alt+A">
          Send all
        </ActionButton>
      </div>
      <CardList
        label="Checks"
        rows={rows}
        active={active}
        estimate={60}
        onActivate={select}
        onEnter={(row) => select(row, true)}
      >
        {(row, selected) => row.render(selected)}
      </CardList>
    </>
  )
}
