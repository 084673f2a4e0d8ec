import type { KeyboardEvent } from 'react'
import { counted } from '#shared/checks/wording'
import { usePlan, type PlanState } from '../plans/store'
import { changeRows } from '../review/comparing'
import { StepsPanel } from '../steps/StepsPanel'
import { Badge } from '../ui/Badge'
import { keyForReaders, keyLabel } from '../ui/keys'
import { onDemand } from '../ui/on-demand'
import { capitalised } from '../ui/wording'
import { tabs, useTab, type Tab } from './layout'

const panels = {
  steps: StepsPanel,
  threads: onDemand(() => import('../review/ThreadsPanel').then((module) => module.ThreadsPanel)),
  checks: onDemand(() => import('../review/ChecksPanel').then((module) => module.ChecksPanel)),
  changes: onDemand(() => import('../review/ChangesPanel').then((module) => module.ChangesPanel)),
}

const counts: Record<Tab, (plan: PlanState) => number> = {
  steps: ({ plan }) => plan.steps.length,
  threads: ({ threads }) => threads.filter(({ state }) => state === 'open').length,
  checks: ({ findings }) => findings.length,
  changes: (plan) => changeRows(plan).length,
}

function TabButton({ tab, selected }: { tab: Tab; selected: boolean }) {
  const count = usePlan(counts[tab])
  const blockers = usePlan(({ findings }) =>
    tab === 'checks' ? findings.filter(({ severity }) => severity === 'blocker').length : 0,
  )
  const key = `Mod+${tabs.indexOf(tab) + 1}`
  return (
    <button
      type="button"
      role="tab"
      id={`tab-${tab}`}
      title={keyLabel(key)}
      aria-keyshortcuts={keyForReaders(key)}
      aria-selected={selected}
      aria-controls="tab-panel"
      tabIndex={selected ? 0 : -1}
      onFocus={() => useTab.setState(tab, true)}
      onClick={() => useTab.setState(tab, true)}
    >
      {capitalised(tab)}{' '}
      {blockers > 0 ? (
        <Badge tone="blocker" title={counted(blockers, 'blocker')}>
          {blockers}
        </Badge>
      ) : (
        count > 0 && <span className="muted">{count}</span>
      )}
    </button>
  )
}

export function Panel() {
  const shown = useTab()
  const Content = panels[shown]
  function press({ key }: KeyboardEvent) {
    const move = key === 'ArrowRight' ? 1 : key === 'ArrowLeft' ? -1 : 0
    if (move) document.getElementById(`tab-${tabs.at((tabs.indexOf(shown) + move) % tabs.length)}`)?.focus()
  }
  return (
    <>
      <div className="tabs" role="tablist" aria-label="Review" onKeyDown={press}>
        {tabs.map((tab) => (
          <TabButton key={tab} tab={tab} selected={tab === shown} />
        ))}
      </div>
      <div
        id="tab-panel"
        role="tabpanel"
        tabIndex={-1}
        aria-labelledby={`tab-${shown}`}
        data-keys={shown === 'changes' ? 'threads' : shown}
      >
        <Content />
      </div>
    </>
  )
}
