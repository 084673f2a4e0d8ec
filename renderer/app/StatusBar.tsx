import { useMemo } from 'react'
import { positionsIn } from '#shared/plan/text'
import { fileStates } from '../plans/labels'
import { usePlan } from '../plans/store'
import { findingsSummary } from '../review/findings'
import { ActionButton } from './ActionButton'
import { Progress } from './Progress'
import { useApp } from './store'

const dialects = { gsd: 'GSD plan', numbered: 'Numbered plan', markdown: 'Markdown plan' }
const roles = { view: 'You can view', comment: 'You can comment', edit: 'You can edit', owner: '' }

function PlanStatus() {
  const online = useApp((state) => state.link.kind === 'online')
  // A connection can stall without closing, and then the host's last word is out of date.
  const file = usePlan(({ status: { state }, acknowledged, pending }) =>
    state === 'saved' && (!acknowledged || pending.length > 0) ? 'saving' : state,
  )
  const dialect = usePlan(({ plan }) => plan.dialect)
  const findings = usePlan(findingsSummary)
  return (
    <>
      <span className="file-state">{online ? fileStates[file] : 'Offline'}</span>
      <span className="detail">{dialects[dialect]}</span>
      <span className="one-line">{findings}</span>
    </>
  )
}

function CursorLine() {
  const text = usePlan(({ plan }) => plan.text)
  const positionAt = useMemo(() => positionsIn(text), [text])
  return <span className="detail">Line {usePlan(({ cursor }) => positionAt(cursor).line)}</span>
}

export function StatusBar() {
  const open = useApp((state) => !!state.open)
  const role = useApp((state) => state.you?.role)
  return (
    <footer className="status-bar">
      {open && <PlanStatus />}
      <span className="spacer" />
      <Progress />
      {role && roles[role] && <span>{roles[role]}</span>}
      {open && <CursorLine />}
      <ActionButton action="palette" look="quiet" shortcut="Mod+K">
        Commands
      </ActionButton>
      <ActionButton action="keys" className="detail" look="quiet" shortcut="?">
        Keys
      </ActionButton>
    </footer>
  )
}
