import { ChevronDown, ChevronRight, Search, SquarePen, Workflow } from 'lucide-react'
import { useMemo, useState, type KeyboardEvent } from 'react'
import { flushSync } from 'react-dom'
import { counted } from '#shared/checks/wording'
import type { PlanEntry } from '#shared/protocol/plans'
import { showBoard } from '../board/show-board'
import { Badge } from '../ui/Badge'
import { Key } from '../ui/Button'
import { CardList } from '../ui/CardList'
import { onDemand } from '../ui/on-demand'
import { TextField } from '../ui/TextField'
import { Ago } from '../ui/wording'
import { closeDrawer, focusPane } from '../workspace/layout'
import { showPlan, showWait } from '../workspace/navigation'
import { nameOf, originOf, StateBadge, unreadOf, waitStates } from '../workspace/plan/labels'
import { ActionButton } from '../workspace/registry/ActionButton'
import { showDialog, useApp, useMay } from '../workspace/store'
import { isFinished, planRows, type PlanRow } from './plan-rows'
import './plans.css'

const ProjectMenu = onDemand(() => import('./ProjectMenu').then((module) => module.ProjectMenu))

function ProjectSwitcher() {
  const name = useApp((state) => state.project?.name ?? 'Planroom')
  if (!useMay('owner')) return <div className="project one-line">{name}</div>
  return (
    <button
      type="button"
      className="project"
      aria-haspopup="menu"
      aria-label={`Project: ${name}`}
      onClick={({ currentTarget }) => showDialog(<ProjectMenu anchor={currentTarget} />)}
    >
      <span className="one-line">{name}</span>
      <ChevronDown size={14} aria-hidden />
    </button>
  )
}

const Blockers = ({ entry }: { entry?: PlanEntry }) =>
  entry?.stage === 'live' &&
  !!entry.blockers && (
    <Badge tone="blocker" title={counted(entry.blockers, 'blocker')}>
      {entry.blockers}
    </Badge>
  )

function RowContent({ row }: { row: Exclude<PlanRow, { kind: 'heading' }> }) {
  switch (row.kind) {
    case 'fold':
      return (
        <>
          {row.open ? <ChevronDown size={12} aria-hidden /> : <ChevronRight size={12} aria-hidden />}
          <span className="eyebrow one-line">{row.name}</span>
        </>
      )
    case 'board':
      return (
        <>
          <Workflow size={14} aria-hidden />
          Phase board
        </>
      )
    case 'plan':
      return (
        <>
          <span className="plan-name clamped">{nameOf(row.entry)}</span>
          {unreadOf(row.entry) > 0 && (
            <span
              className="unread"
              role="img"
              aria-label="New"
              title={counted(unreadOf(row.entry), 'new review')}
            />
          )}
          <StateBadge entry={row.entry} />
          <Blockers entry={row.entry} />
        </>
      )
    case 'wait': {
      const { title, wait, entry } = row
      return (
        <>
          <span className="plan-name">
            <span className="clamped">{title}</span>
            <small className="muted">
              {wait.state === 'waiting' ? wait.agentName : waitStates(wait)[wait.state][1]} ·{' '}
              <Ago at={wait.since} />
              <br />
              {originOf(wait)}
            </small>
          </span>
          <Blockers entry={entry} />
        </>
      )
    }
  }
}

export function PlanList() {
  const plans = useApp((state) => state.project?.plans)
  const queue = useApp((state) => state.queue)
  const selected = useApp((state) => state.selected)
  const [filter, setFilter] = useState('')
  const [fold, setFold] = useState<{ open: boolean; selected?: string }>({ open: false })
  const [cursor, setCursor] = useState<{ key: string; selected?: string }>()
  // The board of a phase that is partly executed is among the live plans too.
  const onShow = plans?.filter(({ id, phase }) => id === selected || (!!phase && phase === selected)) ?? []
  const unfolded = fold.open || (fold.selected !== selected && onShow.length > 0 && onShow.every(isFinished))
  const owns = useMay('owner')
  const rows = useMemo(
    () => planRows(plans ?? [], queue, filter, unfolded, owns),
    [plans, queue, filter, unfolded, owns],
  )
  const choices = rows.filter(({ name }) => name)
  const planOf = (row: PlanRow) =>
    row.kind === 'wait' ? row.wait.plan : row.kind === 'board' ? row.phase : row.key
  const shownRow = choices.find((row) => planOf(row) === selected)
  const active =
    (cursor?.selected === selected && choices.find(({ key }) => key === cursor?.key)) ||
    (filter ? choices[0] : shownRow)
  const moveTo = (row?: PlanRow) => row && setCursor({ key: row.key, selected })

  async function open(row?: PlanRow) {
    if (row?.kind === 'fold') setFold({ open: !row.open, selected })
    if (row?.kind === 'board') showBoard(row.phase)
    if (row?.kind === 'plan') await showPlan(row.entry.id)
    if (row?.kind === 'wait') await showWait(row.wait)
    if (row?.kind !== 'fold') closeDrawer()
  }
  function leaveFilter() {
    flushSync(() => setFilter(''))
    focusPane('panel')
  }
  function press(event: KeyboardEvent) {
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return
    event.preventDefault()
    moveTo(choices[(active ? choices.indexOf(active) : -1) + (event.key === 'ArrowDown' ? 1 : -1)])
  }

  return (
    <>
      <div className="project-row">
        <ProjectSwitcher />
        <ActionButton action="search" look="quiet" icon={Search} />
        <ActionButton action="open.new" look="quiet" icon={SquarePen} />
      </div>
      <div className="plan-filter">
        <TextField
          id="plan-filter"
          label="Find a plan"
          placeholder="Find a plan"
          value={filter}
          onChange={(text) => {
            setFilter(text)
            setCursor(undefined)
          }}
          onKeyDown={press}
          onSubmit={() => active && void open(active).then(leaveFilter)}
          onCancel={leaveFilter}
        />
        {!filter && <Key name="Mod+P" />}
      </div>
      <CardList<PlanRow>
        className="plan-list"
        label="Plans"
        rows={rows}
        active={active?.key}
        estimate={32}
        onActivate={moveTo}
        onEnter={(row) => void open(row)}
        empty={filter && <p className="empty">No plan matches.</p>}
      >
        {(row) =>
          row.kind === 'heading' ? (
            <h2 className="eyebrow one-line" title={row.title}>
              {row.title}
            </h2>
          ) : (
            <button
              type="button"
              tabIndex={-1}
              className={`plan-row ${row.kind}`}
              title={row.kind === 'plan' ? row.entry.path : undefined}
              data-shown={row === shownRow || undefined}
              aria-expanded={row.kind === 'fold' ? row.open : undefined}
              onClick={() => void open(row)}
            >
              <RowContent row={row} />
            </button>
          )
        }
      </CardList>
    </>
  )
}
