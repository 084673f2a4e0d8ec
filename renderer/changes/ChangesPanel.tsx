import { useMemo } from 'react'
import { useShallow } from 'zustand/shallow'
import type { ChangePart } from '#shared/review/compare/compare'
import type { Round, Version } from '#shared/review/model'
import { ForgetVersion } from '../identity/forget'
import { changeRows, flags, selectChange } from '../rounds/comparing'
import type { ChangeRow } from '../rounds/round-rows'
import { comparisonState, type Span } from '../rounds/state'
import { placeName, Quote } from '../threads/Quote'
import { ThreadView } from '../threads/ThreadView'
import { Badge } from '../ui/Badge'
import { Button } from '../ui/Button'
import { CardList } from '../ui/CardList'
import { Markdown } from '../ui/markdown/Markdown'
import type { Change } from '../ui/markdown/pieces'
import { tell } from '../ui/toasts'
import { dateAndTime } from '../ui/wording'
import { ask, useAnswer } from '../workspace/host/ask'
import type { PlanState } from '../workspace/plan-state'
import { usePlan } from '../workspace/plan/shown'
import { useMay } from '../workspace/store'
import { NoChanges } from './NoChanges'

const verdicts = { approve: 'approved', revise: 'changes requested', deny: 'rejected', cancel: 'cancelled' }
const causes = {
  opened: 'First opened',
  outside: 'Written by another program',
  merged: 'Merged with unsaved edits',
  replaced: 'Before it was replaced',
  round: 'A round',
}

/** The newest first. Two rounds on the same text may share an entry. */
function historyOptions(versions: Version[], rounds: Round[]) {
  const closed = new Map(
    rounds.map((round) => [round.version, `Round ${round.number}, ${verdicts[round.verdict]}`]),
  )
  return versions
    .toSorted((a, b) => b.id - a.id)
    .map(({ id, at, cause }) => (
      <option key={id} value={id}>
        {closed.get(id) ?? causes[cause]} · {dateAndTime(at)}
      </option>
    ))
}

function Words({ parts, brief }: { parts: ChangePart[]; brief: boolean }) {
  const drawn = useMemo(() => {
    let text = ''
    const changes = parts.flatMap(({ kind, text: words }): Change[] => {
      const range = { from: text.length, to: (text += words).length }
      return kind === 'added' || kind === 'removed'
        ? [{ ...range, tag: kind === 'added' ? 'ins' : 'del' }]
        : []
    })
    return { text, changes }
  }, [parts])
  return (
    <p className={`written words ${brief ? 'clamped' : ''}`}>
      <Markdown {...drawn} />
    </p>
  )
}

function Asked({ id, buttons, alone }: { id: string; buttons: false | 'mouse' | 'keys'; alone: boolean }) {
  const thread = usePlan(({ threads }) => threads.find((each) => each.id === id))
  return (
    thread && (
      <>
        {alone && <Quote target={thread.target} />}
        <ThreadView thread={thread} buttons={buttons} />
      </>
    )
  )
}

function ChangeCard({
  row: { change, flag, threads },
  title,
  active,
}: {
  row: ChangeRow
  title: string
  active: boolean
}) {
  return (
    <article className="card">
      <div className="card-head">
        <h3>
          <Markdown text={title} />
        </h3>
        {flag && <Badge tone={flags[flag][0]}>{flags[flag][1]}</Badge>}
      </div>
      {change && change.parts.length > 0 && (
        <Words parts={change.parts} brief={change.kind === 'removed' && !active} />
      )}
      {threads.map((id, index) => (
        <Asked key={id} id={id} buttons={active && (index === 0 ? 'keys' : 'mouse')} alone={!change} />
      ))}
    </article>
  )
}

function HistoryBar({ counter }: { counter: string }) {
  const plan = usePlan(({ id }) => id)
  const rounds = usePlan(({ review }) => review.rounds)
  const chosen = comparisonState.useValue(({ span }) => span)
  const base = comparisonState.useValue(({ sinceRound }) => sinceRound?.round?.version)
  const { result: versions = [] } = useAnswer(
    'history.list',
    { plan },
    usePlan(({ status, review }) => `${review.rounds.length} ${status.outside?.at} ${status.state}`),
  )
  const edits = useMay('edit')
  const from = chosen?.from ?? base
  const options = historyOptions(versions, rounds)
  const choose = (span: Span) =>
    comparisonState.set({
      span: span.from === base && span.to === undefined ? undefined : span,
      activeChange: undefined,
    })
  async function restore(version: number) {
    if (await ask('history.restore', { plan, version }))
      tell('Restored. The text that it replaced is in the history.')
  }
  return (
    <div className="history-bar">
      <label htmlFor="compare-from">From</label>
      <select
        id="compare-from"
        value={from ?? ''}
        onChange={({ target }) => choose({ ...chosen, from: Number(target.value) })}
      >
        {from === undefined && <option value="">Choose an earlier text</option>}
        {options}
      </select>
      {edits && (
        <Button
          look="quiet"
          title="Put this earlier text back"
          disabled={from === undefined}
          onClick={() => from !== undefined && void restore(from)}
        >
          Restore
        </Button>
      )}
      <ForgetVersion version={from} />
      <label htmlFor="compare-to">To</label>
      <select
        id="compare-to"
        disabled={from === undefined}
        value={chosen?.to ?? ''}
        onChange={({ target }) =>
          from !== undefined && choose({ from, to: target.value ? Number(target.value) : undefined })
        }
      >
        <option value="">The text now</option>
        {options}
      </select>
      <span role="status">{counter}</span>
    </div>
  )
}

function titlesOf(rows: ChangeRow[], plan: PlanState) {
  const targets = new Map(plan.threads.map(({ id, target }) => [id, target]))
  return rows.map(
    ({ key, change }) =>
      change?.label ?? placeName(targets.get(key) ?? { kind: 'plan' }, plan.places.get(key)),
  )
}

export function ChangesPanel() {
  const changes = comparisonState.useValue(changeRows)
  const titles = usePlan(useShallow((plan) => titlesOf(changes, plan)))
  const active = comparisonState.useValue((state) => state.activeChange)
  const rows = useMemo(() => {
    return changes.map((row, index) => {
      const title = titles[index] ?? ''
      return { ...row, title, name: row.flag ? `${title}, ${flags[row.flag][1]}` : title }
    })
  }, [changes, titles])
  const at = rows.findIndex(({ key }) => key === active)
  return (
    <>
      <HistoryBar counter={at >= 0 ? `${at + 1} / ${rows.length}` : ''} />
      <CardList
        label="Changes"
        rows={rows}
        active={active}
        estimate={140}
        onActivate={(row) => selectChange(row)}
        onEnter={(row) => selectChange(row, true)}
        empty={<NoChanges />}
      >
        {(row, selected) => <ChangeCard row={row} title={row.title} active={selected} />}
      </CardList>
    </>
  )
}
